# UndoLog's failed compensations. docs/tables.md explains them.
table: public.undolog_dead_letters
id: dead_letter_id
dead: t.state = 'failed'
closed: t.state = 'skipped'
read:
  key: t.effect_id
  error: t.error_message
  attempts: t.retry_count + 1
  time: t.created_at
  kind: t.compensation_fn
  recipient: t.session_id
  details:
    Session: t.session_id
    Effect: t.effect_id
    Compensation: t.compensation_fn || ' ' || t.compensation_version
    Retries: t.retry_count
    Organisation: t.org_id
revive:
  set: { state: "'retrying'", retry_count: t.retry_count + 1 }
# The runner posts the undo stack's arguments, not this row's.
fix: false
close:
  set: { state: "'skipped'" }
reopen:
  set: { state: "'failed'" }
# There is no state for success, so a retry is never confirmed.
proof:
  waiting: t.state = 'retrying'
in-order: true
payload: { column: compensation_args }
# The status code decides the class, so the reason keeps it.
classes:
  permanent: ["endpoint returned 4*", "missing compensation endpoint*"]
  transient: ["endpoint returned 429*", "endpoint returned 5*"]
advice:
  "*": A retry only marks the row. Check in the session that the compensation really ran.
