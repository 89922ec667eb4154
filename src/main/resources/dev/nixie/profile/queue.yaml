# What every SQS source starts from, over exceptions.yaml. docs/sqs.md explains the keys.
error-attribute: [ErrorMessage, errorMessage, error, ErrorCode]
kind: /type
hide-for: 2m
