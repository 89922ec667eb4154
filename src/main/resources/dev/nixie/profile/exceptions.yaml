# The classes of well-known exceptions, which every topic, queue and stream starts from.
classes:
  permanent:
    # What Spring itself never retries.
    - "*.DeserializationException"
    - "*.MessageConversionException"
    - "*.ConversionException"
    - "*.MethodArgumentResolutionException"
    - "*.MethodArgumentNotValidException"
    - java.lang.NoSuchMethodException
    - java.lang.ClassCastException
    # A payload that cannot be read, or is not valid.
    - org.apache.kafka.common.errors.SerializationException
    - org.apache.kafka.common.errors.RecordDeserializationException
    - org.apache.kafka.common.errors.RecordTooLargeException
    - org.apache.kafka.connect.errors.DataException
    - com.fasterxml.jackson.*
    - tools.jackson.*
    - com.google.gson.*
    - org.apache.avro.*
    - com.google.protobuf.InvalidProtocolBufferException
    - "*ParseException"
    - java.lang.NumberFormatException
    - java.lang.IllegalArgumentException
    - java.lang.NullPointerException
    - "*.ConstraintViolationException"
    - "*.DataIntegrityViolationException"
    - "*Unexpected character*"
    - "*Unrecognized token*"
    - "*Failed to deserialize*"
  transient:
    - "*TimeoutException"
    - "*timed out*"
    - "*Connection refused*"
    - "*Connection reset*"
    - java.net.ConnectException
    - java.net.SocketException
    - java.net.NoRouteToHostException
    - java.net.UnknownHostException
    - java.sql.SQLTransient*
    - java.sql.SQLRecoverableException
    - "*.RetriableException"
    - "*.TransientDataAccessResourceException"
    - "*.CannotAcquireLockException"
    - "*.CannotGetJdbcConnectionException"
    - "*.DeadlockLoserDataAccessException"
    - "*LockingFailureException"
    - org.springframework.web.client.ResourceAccessException
    - "*$ServiceUnavailable"
    - "*$TooManyRequests"
    - "*.CallNotPermittedException"

advice:
  "*.DeserializationException": &unreadable >-
    The consumer cannot read this payload. Fix the payload, or deploy a consumer that can and then
    revive it unchanged.
  "*SerializationException": *unreadable
  "*ConversionException": *unreadable
  "*ParseException": *unreadable
  com.fasterxml.jackson.*: *unreadable
  org.apache.kafka.connect.errors.DataException: *unreadable
  "*TimeoutException": >-
    A call timed out, and may have taken effect all the same. Revive it once that service is back,
    if the consumer is safe to repeat.
  java.net.ConnectException: A service that the consumer needs was down. Revive it once that is back.
  java.lang.NullPointerException: The consumer has a bug, or the payload lacks a field. Mend one of them first.
