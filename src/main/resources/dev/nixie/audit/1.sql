-- Nixie's audit log, format 1. Nothing here depends on a service's schema.
create schema nixie;

-- One row: the format, and the end of the chain. Appends queue on its lock.
create table nixie.head (
  format int    not null,
  seq    bigint not null,
  hash   bytea  not null
);
insert into nixie.head values (1, 0, '');

-- The chain: one entry per batch. seq has no gaps and follows commit order.
create table nixie.entry (
  seq     bigint      primary key,
  at      timestamptz not null,
  db_user text        not null,
  action  text        not null,
  body    text        not null, -- JSON, exactly as hashed
  items   bytea       not null, -- SHA-256 of its items
  hash    bytea       not null
);

-- One item per letter. A letter's state is its highest turn, and a turn can be taken only once.
create table nixie.item (
  seq    bigint not null,
  n      int    not null,
  source uuid   not null,
  letter text collate "C" not null,
  turn   int    not null,
  state  text   not null
    check (state in ('open', 'intent', 'sent', 'confirmed', 'returned', 'skipped', 'settled')),
  mark   text   not null,
  detail text   not null, -- JSON, exactly as hashed
  before text   not null, -- hex digests of copies, or empty
  after  text   not null,
  primary key (seq, n),
  unique (letter, source, turn)
);
-- Finds the letter that a second death, under a new id, belongs to.
create index on nixie.item (mark) where state = 'intent';

-- Payloads enter the chain by digest only, so that they can be purged without breaking it.
create table nixie.copy (
  seq    bigint not null,
  digest text   not null,
  bytes  bytea  not null,
  primary key (seq, digest)
);

-- How a value is hashed: its length in four bytes, then its UTF-8.
create function nixie.field(value text) returns bytea language sql stable
return int4send(length(convert_to(value, 'UTF8'))) || convert_to(value, 'UTF8');

-- The only way in. Sequence, time, login and hashes are set here, so no caller can forge them.
-- It fails whole, with SQLSTATE 23505, if someone else has taken one of the turns.
create function nixie.append(
  action text, body text, source uuid, letters text[], turns int[], states text[], marks text[],
  details text[], befores text[], afters text[], copies bytea[])
returns nixie.entry language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
declare
  last nixie.head;
  made nixie.entry;
begin
  select * into strict last from nixie.head for update;
  made := row(last.seq + 1, clock_timestamp(), session_user, action, body, null, null);

  with added as (
    insert into nixie.item
    select made.seq, i.n, source, i.letter, i.turn, i.state, i.mark, i.detail, i.before, i.after
    from unnest(letters, turns, states, marks, details, befores, afters)
      with ordinality i (letter, turn, state, mark, detail, before, after, n)
    returning *)
  select sha256(coalesce(string_agg(
      nixie.field(a.n::text) || nixie.field(a.source::text) || nixie.field(a.letter)
        || nixie.field(a.turn::text) || nixie.field(a.state) || nixie.field(a.mark)
        || nixie.field(a.detail) || nixie.field(a.before) || nixie.field(a.after),
      '' order by a.n), ''))
  into made.items from added a;

  insert into nixie.copy
  select made.seq, encode(sha256(c), 'hex'), c from unnest(copies) c
  on conflict do nothing;

  made.hash := sha256(last.hash || nixie.field(made.seq::text)
    || nixie.field((extract(epoch from made.at) * 1000000)::bigint::text)
    || nixie.field(made.db_user) || nixie.field(made.action) || nixie.field(made.body)
    || made.items);
  insert into nixie.entry values (made.*);
  update nixie.head set seq = made.seq, hash = made.hash where true;
  return made;
end $$;
revoke all on function nixie.append from public;

-- Grants stop operators. These stop a slip by the log's owner, too.
create function nixie.refuse() returns trigger language plpgsql as $$
begin
  raise insufficient_privilege using message = 'the audit log is append-only';
end $$;
create trigger append_only before update or delete or truncate on nixie.entry
  execute function nixie.refuse();
create trigger append_only before update or delete or truncate on nixie.item
  execute function nixie.refuse();
