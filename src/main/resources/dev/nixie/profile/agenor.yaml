# agenor's dead-letter streams. docs/redis.md explains the keys.
prefix: agenor
fields:
  payload: payload # consumers read only this field
  key: msg_id
  kind: topic
  recipient: receiver_id
  reason: dlq_reason
  source: dlq_source_stream
  source-id: dlq_source_id # absent where delivery failed in the JVM that sent it
  attempts: dlq_attempts
  time: dlq_at
no-recipient: topic delivery
broadcast: "*:topic:*"
max-length: 100000
reader-idle: 1m
time-to-die: 2m # three tries, reclaimed 30 s apart, and a margin

payload:
  locked: [/id]

# A reason begins with its exception's simple name.
classes:
  permanent:
    - "*ParseException"
    - "*MappingException"
    - "*SerializationException"
    - MismatchedInputException
    - InvalidFormatException
    - UnrecognizedPropertyException
    - ClassCastException
    - NumberFormatException
    - IllegalArgumentException
    - NullPointerException
  transient:
    - "*TimeoutException"
    - ConnectException
    - SocketException
    - UnknownHostException
    - RejectedExecutionException
    - RedisConnectionException

advice:
  "delivery failed*": >-
    Its reader never acknowledged it, and left no error. It may have crashed on this message, or
    have handled it and then crashed.
