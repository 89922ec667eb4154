-- The tables that the presets are for, with the constraints that a retry can break.
create table outbox (
  id text primary key, event jsonb not null,
  status text not null default 'pending' check (status in ('pending', 'relayed', 'dead')),
  attempts integer not null default 0, dead_letter_reason text, correlation_id text,
  created_at timestamptz not null default now());
insert into outbox values
  ('1', '{"id": "evt_1", "type": "credited", "subject": "usr_1"}', 'dead', 9, 'PROVIDER.FAILURE', 'req_7'),
  ('2', '{"id": "evt_2"}', 'relayed', 0, null, null);

create table undolog_dead_letters (
  dead_letter_id uuid primary key, org_id uuid not null, session_id uuid not null,
  effect_id uuid not null, undo_id uuid not null,
  compensation_fn text not null, compensation_version text not null, error_message text not null,
  compensation_args jsonb not null default '{}', retry_count integer not null default 0,
  state text not null default 'failed' check (state in ('failed', 'retrying', 'skipped')),
  created_at timestamptz not null default now(), updated_at timestamptz not null default now());
insert into undolog_dead_letters
select ('00000000-0000-0000-0000-00000000000' || n)::uuid, gen_random_uuid(),
  '5e551011-0000-0000-0000-000000000000', ('effec700-0000-0000-0000-00000000000' || n)::uuid,
  gen_random_uuid(), 'refund_card', 'v2', error
from (values (1, 'endpoint returned 503: try 7 of 9'), (2, 'endpoint returned 404')) rows (n, error);

create type oban_job_state as enum
  ('available', 'scheduled', 'executing', 'retryable', 'completed', 'discarded', 'cancelled');
create table oban_jobs (
  id bigserial primary key, state oban_job_state not null, queue text not null default 'default',
  worker text not null default 'Shop.Mailer', args jsonb not null default '{"to": 1}',
  errors jsonb[] not null default '{}', attempt int not null, max_attempts int not null,
  scheduled_at timestamp not null default '2020-01-01', completed_at timestamp,
  cancelled_at timestamp, discarded_at timestamp, check (attempt <= max_attempts));
insert into oban_jobs (state, attempt, max_attempts, discarded_at, errors) values
  ('discarded', 20, 20, '2027-01-01 03:00',
   array['{"error": "first"}', '{"error": "** (Oban.TimeoutError) after 500ms\n  trace"}']::jsonb[]),
  ('completed', 1, 20, null, '{}');

create type river_job_state as enum
  ('available', 'cancelled', 'completed', 'discarded', 'pending', 'retryable', 'running', 'scheduled');
create table river_job (
  id bigserial primary key, state river_job_state not null, attempt smallint not null,
  max_attempts smallint not null, finalized_at timestamptz,
  scheduled_at timestamptz not null default '2020-01-01', args jsonb not null default '{"n": 1}',
  errors jsonb[], kind text not null default 'charge', queue text not null default 'default',
  unique_key bytea,
  check ((finalized_at is null) = (state not in ('cancelled', 'completed', 'discarded'))));
create unique index on river_job (unique_key) where state not in ('cancelled', 'discarded');
insert into river_job (state, attempt, max_attempts, finalized_at, errors, unique_key) values
  ('discarded', 25, 25, now(), array['{"error": "dial 10.0.0.7:443: i/o timeout"}']::jsonb[], null),
  ('completed', 1, 25, now(), null, 'taken'),
  ('discarded', 25, 25, now(), array['{"error": "dial 10.0.0.9:443: i/o timeout"}']::jsonb[], 'taken');
