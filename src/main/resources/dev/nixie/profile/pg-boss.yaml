# pg-boss's failed jobs. docs/tables.md explains them.
table: pgboss.job
id: [name, id]
dead: t.state = 'failed'
closed: t.state = 'cancelled'
read:
  key: t.id
  error: coalesce(t.output ->> 'message', t.output -> 'value' ->> 'message', t.output ->> 'value', t.output::text)
  attempts: t.retry_count + 1
  time: t.completed_on
  kind: t.name
checks:
  - when: t.dead_letter is not null
    warn: [revive, fix, skip, settle]
    say: pg-boss also put a copy into a dead-letter queue, which stays there. Redriving that runs the job as well.
# Its retention counts anew, or pg-boss could delete it before it runs.
revive:
  set:
    state: "'retry'"
    retry_limit: t.retry_limit + 1
    completed_on: "null"
    start_after: greatest(t.start_after, now())
    keep_until: greatest(t.start_after, now()) + (t.keep_until - t.start_after)
close:
  set: { state: "'cancelled'", completed_on: now() }
reopen:
  set: { state: "'failed'" }
proof:
  waiting: t.state < 'completed'
  applied: t.state = 'completed'
in-order: true
payload: { column: data }
classes:
  transient: ["*timed out*", "*ETIMEDOUT*", "*ECONNREFUSED*", "*ECONNRESET*"]
