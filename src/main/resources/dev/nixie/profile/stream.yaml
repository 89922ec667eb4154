# What every Redis source starts from, over exceptions.yaml. docs/redis.md explains the keys.
fields:
  payload: [payload, data, body, message]
  reason: [error, reason]
reader-idle: 1m
