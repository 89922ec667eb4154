-- The tables of the payments service, as far as Nixie meets them.
create table inbox (
  id                 text primary key,
  key                text not null unique,
  operation          jsonb not null,
  status             text not null default 'pending'
    constraint inbox_status_check check (status in ('pending', 'applied', 'dead')),
  attempts           integer not null default 0,
  dead_letter_reason text,
  received_at        bigint not null,
  created_at         timestamptz not null default now()
);
create index inbox_pending_idx on inbox (received_at) where status = 'pending';

create table idempotency (
  key         text primary key,
  transaction jsonb,
  created_at  timestamptz default now()
);

-- One row for each time that money moved.
create table postings (
  id      text primary key,
  user_id text,
  amount  text
);
