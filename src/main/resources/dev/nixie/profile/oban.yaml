# Oban's discarded jobs. docs/tables.md explains them. Oban's times are UTC, without a zone.
table: public.oban_jobs
id: id
dead: t.state = 'discarded'
closed: t.state = 'cancelled' and t.discarded_at is not null
read:
  error: t.errors[cardinality(t.errors)] ->> 'error'
  attempts: t.attempt
  time: t.discarded_at
  kind: t.worker
  recipient: t.queue
revive:
  set:
    state: "'available'"
    max_attempts: greatest(t.max_attempts, t.attempt + 1)
    scheduled_at: timezone('UTC', now())
    completed_at: "null"
    cancelled_at: "null"
    discarded_at: "null"
close:
  set: { state: "'cancelled'", cancelled_at: "timezone('UTC', now())", discarded_at: "coalesce(t.discarded_at, timezone('UTC', now()))" }
reopen:
  set: { state: "'discarded'", cancelled_at: "null" }
proof:
  waiting: t.state in ('available', 'scheduled', 'executing', 'retryable')
  applied: t.state = 'completed'
in-order: true
payload: { column: args }
classes:
  transient: ["*Timeout*", "*timeout*", "*DBConnection.ConnectionError*", "*econnrefused*"]
