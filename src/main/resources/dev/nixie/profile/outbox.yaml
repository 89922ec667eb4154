# The payments service's outbox. docs/tables.md explains it.
table: public.outbox
id: id
dead: t.status = 'dead'
read:
  key: letter.payload ->> 'id'
  reason: t.dead_letter_reason
  attempts: t.attempts + 1 # the fatal attempt is not counted
  time: t.created_at
  kind: letter.payload ->> 'type'
  recipient: letter.payload ->> 'subject'
  details: { Correlation: t.correlation_id }
time-to-die: 15m
revive:
  set: { status: "'pending'", attempts: "0", dead_letter_reason: "null" }
# Nothing revives these rows, and the only other final status would claim that the event went out.
close: record-only
proof:
  waiting: t.status = 'pending'
  applied: t.status = 'relayed'
payload:
  column: event
  locked: [/id] # consumers deduplicate on it
classes:
  permanent: [OP.MALFORMED, MALFORMED_OPERATION, CONFIG.INVALID]
  transient: [STORE.*, PROVIDER.FAILURE]
