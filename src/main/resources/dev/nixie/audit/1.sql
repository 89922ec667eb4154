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
  run     bigint      not null, -- the seq of its run's first entry, or 0
  body    text        not null, -- JSON, exactly as hashed
  items   bytea       not null, -- SHA-256 of its items
  hash    bytea       not null
);
create index on nixie.entry (run, seq);
create index on nixie.entry (action, seq);

-- One item per letter. A letter's state is its highest turn, and a turn can be taken only once.
create table nixie.item (
  seq    bigint not null,
  n      int    not null,
  source uuid   not null,
  letter text collate "C" not null,
  turn   int    not null,
  state  text   not null
    check (state in ('open', 'intent', 'sent', 'confirmed', 'returned', 'skipped', 'settled')),
  mark   text collate "C" not null,
  detail text   not null, -- JSON, exactly as hashed
  before text   not null, -- hex digests of copies, or empty
  after  text   not null,
  primary key (seq, n),
  unique (letter, source, turn)
);
-- Finds the letter that a second death, under a new id, belongs to.
create index on nixie.item (mark) where state = 'intent';

-- Payloads and frozen plans enter the chain by digest only, so that they can be purged without breaking it.
create table nixie.copy (
  seq    bigint not null,
  digest text   not null,
  bytes  bytea  not null,
  primary key (seq, digest)
);

-- Who may carry each run on. It is not part of the chain, but each change of hands is an entry.
create table nixie.run (
  id       bigint      primary key,
  slot     text,                 -- of the runs that share one, only one is running
  epoch    int         not null, -- rises with each change of state, which ends the last lease
  state    text        not null
    check (state in ('running', 'paused', 'waiting', 'halted', 'stopped', 'done')),
  seq      bigint      not null, -- the entry that set the state
  beat     timestamptz not null, -- when its holder was last heard
  pace     text        not null, -- JSON
  progress text        not null, -- JSON, by its holder's own word
  letters  bigint      not null default 0, -- decided so far, while there is a rule
  amount   numeric     not null default 0
);
create unique index on nixie.run (slot) where state = 'running';

-- Four eyes: a run may decide on no more than this without approval or an override. Null is no limit.
create table nixie.rule (max_count int, max_amount numeric);
insert into nixie.rule values (null, null);

create table nixie.approved (
  run    bigint not null,
  letter text collate "C" not null,
  primary key (run, letter)
);

-- The copies that nothing needs. A run that can be resumed needs its plan. A letter that was fixed
-- by sending a copy needs that copy for as long as it is in doubt, or could be sent again.
create view nixie.purgeable as
select c.seq, c.digest from nixie.copy c join nixie.entry e using (seq)
where not exists (select from nixie.run r where r.id = e.run and r.state not in ('stopped', 'done'))
  and not exists (
    select from nixie.item i
    where i.seq = c.seq and i.state = 'intent' and c.digest in (i.before, i.after)
      and (select l.state from nixie.item l where l.letter = i.letter and l.source = i.source
           order by l.turn desc limit 1) in ('intent', 'open', 'skipped', 'settled'));

-- How a value is hashed: its length in four bytes, then its UTF-8.
create function nixie.field(value text) returns bytea language sql stable
return int4send(length(convert_to(value, 'UTF8'))) || convert_to(value, 'UTF8');

-- The digest of many values, each as above. That is a flat array's binary form after its header,
-- which takes a tenth of the time of building it. It is in the client's encoding.
create function nixie.fields(items text[]) returns bytea language plpgsql stable as $$
begin
  if array_ndims(items) > 1 or current_setting('client_encoding') <> 'UTF8' then
    raise invalid_parameter_value using message = 'the log takes flat arrays, in UTF8';
  end if;
  return sha256(coalesce(substring(array_send(items) from 21), ''));
end $$;

-- Fails with NX002 where a decision takes its run past the rule.
create function nixie.check_rule(in_run bigint, ids text[], details text[])
returns void language plpgsql as $$
declare
  limits nixie.rule;
  used nixie.run;
begin
  select * into strict limits from nixie.rule;
  if limits is null or exists (select from nixie.entry where run = in_run and action = 'override') then
    return;
  end if;
  update nixie.run set
    letters = letters + cardinality(ids),
    amount = amount + (select coalesce(sum(substring(d from '"amount":"[^"0-9]*([0-9]+\.?[0-9]*)')::numeric), 0)
                       from unnest(details) d)
  where id = in_run returning * into used;
  if (not found or used.letters > limits.max_count or used.amount > limits.max_amount) and exists (
      select from unnest(ids) wanted
      where not exists (select from nixie.approved where run = in_run and letter = wanted)) then
    raise sqlstate 'NX002' using message = 'it needs a second login''s approval';
  end if;
end $$;

-- The only way in. Sequence, time, login and hashes are set here, so no caller can forge them.
-- It fails whole, with SQLSTATE 23505, if someone else has taken one of the turns, and with
-- NX001 if the run no longer has this epoch. An epoch of 0 claims no lease. A run of -1 begins one.
create function nixie.append(
  action text, body text, run bigint, epoch int, source uuid, letters text[], turns int[],
  states text[], marks text[], details text[], befores text[], afters text[], copies bytea[])
returns nixie.entry language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
declare
  last nixie.head;
  made nixie.entry;
begin
  select * into strict last from nixie.head for update;
  made := row(last.seq + 1, clock_timestamp(), session_user, action,
    case run when -1 then last.seq + 1 else run end, body, null, null);
  if epoch > 0 and not exists (
      select from nixie.run r
      where r.id = append.run and r.epoch = append.epoch and r.state = 'running') then
    raise sqlstate 'NX001' using message = 'the lease is lost';
  end if;

  if action in ('revive', 'fix', 'skip', 'settle', 'reopen', 'resolve-sent', 'resolve-not-sent') then
    perform nixie.check_rule(run, letters, details);
  end if;

  -- In a select list, unnest stores no rows on the way.
  insert into nixie.item
  select made.seq, generate_series(1, cardinality(letters)), source, unnest(letters), unnest(turns),
    unnest(states), unnest(marks), unnest(details), unnest(befores), unnest(afters);
  made.items := sha256(
    nixie.fields(array(select generate_series(1, cardinality(letters))::text))
    || nixie.fields(array_fill(source::text, array[coalesce(cardinality(letters), 0)]))
    || nixie.fields(letters) || nixie.fields(turns::text[]) || nixie.fields(states)
    || nixie.fields(marks) || nixie.fields(details) || nixie.fields(befores) || nixie.fields(afters));

  insert into nixie.copy
  select made.seq, encode(sha256(c), 'hex'), c from unnest(copies) c
  on conflict do nothing;

  made.hash := sha256(last.hash || nixie.field(made.seq::text)
    || nixie.field((extract(epoch from made.at) * 1000000)::bigint::text)
    || nixie.field(made.db_user) || nixie.field(made.action) || nixie.field(made.run::text)
    || nixie.field(made.body) || made.items);
  insert into nixie.entry values (made.*);
  update nixie.head set seq = made.seq, hash = made.hash where true;
  return made;
end $$;

-- Appends an entry and changes its run to match. A null state changes only the pace. It fails with
-- NX001 unless the run is as the caller saw it, and a running one is taken over only when silent.
create function nixie.steer(
  action text, body text, run bigint, epoch int, state text, pace text, slot text, copies bytea[])
returns table (seq bigint, hash bytea, new_run bigint, new_epoch int)
language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
declare
  made nixie.entry := nixie.append(
    action, body, run, 0, null, null, null, null, null, null, null, null, copies);
begin
  if run = -1 then
    insert into nixie.run values (made.run, slot, 1, 'running', made.seq, made.at, pace, '{}')
    on conflict do nothing
    returning 1 into new_epoch;
  else
    update nixie.run r set
      epoch = r.epoch + (steer.state is not null)::int,
      state = coalesce(steer.state, r.state),
      seq = case when steer.state is null then r.seq else made.seq end,
      beat = case when steer.state is null then r.beat else made.at end,
      pace = coalesce(steer.pace, r.pace)
    where r.id = steer.run and r.epoch = steer.epoch and r.state not in ('stopped', 'done')
      and (steer.state is distinct from 'running' or r.state <> 'running'
           or r.beat < made.at - interval '10 s')
    returning r.epoch into new_epoch;
  end if;
  if not found then
    raise sqlstate 'NX001' using message = 'the lease is lost';
  end if;
  return query select made.seq, made.hash, made.run, new_epoch;
end $$;

-- The holder's sign of life. It returns the pace, or null once the lease is lost.
create function nixie.beat(run bigint, epoch int, done boolean, progress text)
returns text language sql security definer set search_path = pg_catalog, pg_temp as $$
  update nixie.run r
  set beat = clock_timestamp(), progress = $4, state = case when $3 then 'done' else r.state end
  where r.id = $1 and r.epoch = $2 and r.state = 'running'
    and session_user = (select db_user from nixie.entry e where e.seq = r.seq)
  returning r.pace
$$;

-- An entry about no letter.
create function nixie.say(action text, body text, run bigint) returns nixie.entry language sql
return nixie.append(action, body, run, 0, null, null, null, null, null, null, null, null, null);

create function nixie.approve(body text, in_run bigint, letters text[])
returns nixie.entry language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
begin
  if session_user = (select db_user from nixie.entry where seq = in_run) is not false then
    raise sqlstate 'NX002' using message = 'a plan must be approved by another login than its own';
  end if;
  insert into nixie.approved select in_run, unnest(letters) on conflict do nothing;
  return nixie.say('approve', body, in_run);
end $$;

-- This and the next are for the log's owner alone.
create function nixie.purge(body text, up_to bigint)
returns nixie.entry language plpgsql as $$
begin
  delete from nixie.copy c using nixie.purgeable p
  where (p.seq, p.digest) = (c.seq, c.digest) and c.seq <= up_to;
  return nixie.say('purge', body, 0);
end $$;

create function nixie.set_rule(body text, letters int, amount numeric)
returns nixie.entry language plpgsql as $$
begin
  update nixie.rule set max_count = letters, max_amount = amount where true;
  return nixie.say('four-eyes', body, 0);
end $$;
revoke all on function nixie.append, nixie.steer, nixie.beat, nixie.approve, nixie.purge,
  nixie.set_rule from public;

-- Grants stop operators. These stop a slip by the log's owner, too.
create function nixie.refuse() returns trigger language plpgsql as $$
begin
  raise insufficient_privilege using message = 'the audit log is append-only';
end $$;
create trigger append_only before update or delete or truncate on nixie.entry
  execute function nixie.refuse();
create trigger append_only before update or delete or truncate on nixie.item
  execute function nixie.refuse();
