# River's discarded jobs. docs/tables.md explains them.
table: public.river_job
id: id
dead: t.state = 'discarded'
closed: t.state = 'cancelled'
read:
  error: t.errors[cardinality(t.errors)] ->> 'error'
  attempts: t.attempt
  time: t.finalized_at
  kind: t.kind
  recipient: t.queue
revive:
  set:
    state: "'available'"
    max_attempts: greatest(t.max_attempts, t.attempt + 1)
    finalized_at: "null"
    scheduled_at: now()
# River's cleaner counts from finalized_at, and what it has deleted cannot be reopened.
close:
  set: { state: "'cancelled'", finalized_at: now() }
reopen:
  set: { state: "'discarded'" }
proof:
  waiting: t.finalized_at is null
  applied: t.state = 'completed'
in-order: true
payload: { column: args }
classes:
  transient: ["*context deadline exceeded*", "*connection refused*", "*i/o timeout*"]
