# probectl's dead-letter lanes. docs/probectl.md explains them.
replayer: probectl-control-dlq-replay
class: transient
tenant: recipient
advice:
  "*": >-
    A write to probectl's store ran out of retries; the error is only in its log. Revive it once the
    store is healthy.
