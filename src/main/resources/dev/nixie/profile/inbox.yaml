# The payments inbox. docs/profiles.md explains the keys, and docs/inbox.md the reasons behind them.
table: public.inbox
id: id
dead: t.status = 'dead'
closed: t.status = 'applied' and t.dead_letter_reason is not null
read:
  key: t.key
  reason: t.dead_letter_reason
  attempts: t.attempts + 1 # the fatal attempt is not counted
  time: t.received_at # arrival; there is no time of death
  kind: letter.payload ->> 'kind'
  recipient: letter.payload ->> 'userId'

key-prefix: "whk:" # as the ledger and its logs spell an event's key
reviver: true # the service's supervisor revives the ten oldest dead rows, whatever they are
time-to-die: 15m # ten tries, a sweep of 60 s apart, and a margin
pace: { outstanding: 50 } # half of one sweep, since old rows go ahead of live ones

checks:
  - needs: idempotency
    when: >-
      exists (select from idempotency d
              where d.key = coalesce(letter.payload ->> 'idempotencyKey', 'whk:' || t.key)
                and d.transaction ->> 'id' <> '')
    refuse: [fix, skip, settle]
    warn: [revive]
    say: Already posted. An edit would be ignored; a plain revive clears the row.
    otherwise: "Not posted yet: no receipt under this key"
  - when: t.dead_letter_reason = 'RISK_DENIED'
    warn: [revive, fix]
    singly: true
    say: After the hour has passed, a revive bypasses the velocity limit.
  - when: letter.payload ->> 'kind' = 'settlePayout'
    warn: [skip, settle]
    say: The saga will time out and refund the seller, fence or no fence.

revive:
  set: { status: "'pending'", attempts: "0", dead_letter_reason: "null" }

# The service's reviver takes any `dead` row, and a worker may hold a stale claim on this one. The
# status stops the first. The fence, an empty receipt that is never pruned, stops the second.
close:
  needs: idempotency
  first: |
    insert into idempotency (key, transaction, created_at)
    select coalesce(letter_payload ->> 'idempotencyKey', 'whk:' || key),
           jsonb_build_object('id', '', 'postedAt', 0, 'legs', '[]'::jsonb, 'links', '[]'::jsonb,
                              'meta', jsonb_build_object('fencedBy', 'nixie', 'letter', letter_id::text)),
           'infinity'
    from batch order by 1
    on conflict (key) do nothing
    returning transaction #>> '{meta,letter}'
  already: >-
    exists (select from idempotency d
            where d.key = coalesce(letter.payload ->> 'idempotencyKey', 'whk:' || t.key)
              and d.transaction -> 'meta' @> jsonb_build_object('fencedBy', 'nixie', 'letter', letter.id::text))
  otherwise: The idempotency key is taken, so the money may already have posted. Look that key up before anyone pays.
  set: { status: "'applied'", dead_letter_reason: "coalesce(t.dead_letter_reason, 'CLOSED')" }

reopen:
  needs: idempotency
  first: |
    delete from idempotency d using batch b
    where d.key = coalesce(b.letter_payload ->> 'idempotencyKey', 'whk:' || b.key)
      and d.transaction -> 'meta' @> jsonb_build_object('fencedBy', 'nixie', 'letter', b.letter_id::text)
    returning b.letter_id
  already: >-
    not exists (select from idempotency d
                where d.key = coalesce(letter.payload ->> 'idempotencyKey', 'whk:' || t.key))
  otherwise: Its idempotency key is held by something other than Nixie's fence.
  set: { status: "'dead'", dead_letter_reason: "nullif(t.dead_letter_reason, 'CLOSED')" }

proof:
  waiting: t.status = 'pending'
  applied: t.status = 'applied'
  needs: idempotency
  evidence: >-
    select 'posted as ' || (d.transaction ->> 'id') from idempotency d
    where d.key = coalesce(letter.payload ->> 'idempotencyKey', 'whk:' || t.key)
      and d.transaction ->> 'id' <> ''

payload:
  column: operation
  locked: [/kind, /idempotencyKey, /actor]
  amount: { at: /amount, pattern: '(?<unit>[A-Z]+):(?<value>\d+(\.\d{1,2})?)', example: "CREDIT:120.00" }
  required:
    by: /kind
    topUp: [/userId, /amount, /source]
    clawback: [/userId, /amount]
    settlePayout: [/sagaId, /providerRef]
    reversePayout: [/userId, /sagaId, /reason]
  warn:
    /userId: A mistyped user id creates an account and credits it.

classes:
  permanent:
    [OP.MALFORMED, MALFORMED_OPERATION, CONFIG.INVALID, MONEY.*, AUTH.*, LEDGER.*, CHAIN.BROKEN,
     DUPLICATE_ORDER, ALREADY_SUBSCRIBED, BELOW_MINIMUM]
  # A bad payload that hides under these is caught by `required`.
  transient: [STORE.*, PROVIDER.FAILURE]

advice:
  OP.MALFORMED: &malformed >-
    The service rejects this operation as it stands. Fix the payload or the bundle catalogue, or
    settle it with the provider.
  MALFORMED_OPERATION: *malformed
  CONFIG.INVALID: The service's own configuration was at fault, often its rates. Mend that, then revive unchanged.
  MONEY.INVALID_AMOUNT: The amount is zero, negative or too large. Fix it from the provider's record, or skip it.
  MONEY.*: The amount cannot be posted as it stands. Fix it from the provider's record.
  AUTH.*: The service does not accept this actor, and the actor cannot be edited. Settle it by hand, or mend the permission first.
  LEDGER.*: The ledger refused to post this, which points to a bug or to damaged books. Escalate before you act.
  CHAIN.BROKEN: The ledger's hash chain does not verify. This is an integrity incident, so escalate it.
  PROVIDER.FAILURE: The worker ran out of tries, usually on a lock timeout or an outage. Revive it once that is over.
  STORE.*: The store failed while this was being applied. Revive it once the store is healthy.
  SAGA.INVALID_TRANSITION: >-
    The payout was not ready for this step. Look up payout_sagas.state: an early callback succeeds
    later, but one for a failed or settled payout never will.
  SESSION.*: This code does not belong on the inbox path. Find out how it got here before you act.
  RISK_DENIED: The customer passed the hourly velocity limit. A person must decide, because a later revive is not counted against it.
  FUNDS_IMMATURE: The funds had not matured. This clears with time, so revive it once they have.
  PAYOUT_TOO_SOON: The last payout was too recent. Revive it once the waiting period is over.
  ECONOMY_PAUSED: The economy was paused. Revive it once it runs again.
  INSUFFICIENT_FUNDS: The account could not cover this. It succeeds only after the balance changes.
  PAYEE_UNVERIFIED: The payee is not verified. It succeeds only after they are.
  NOT_ENTITLED: The customer lacks the entitlement. It succeeds only after that changes.
  UNKNOWN_ORDER: The order is not known yet. Revive it once the order exists, or skip it.
  UNKNOWN_SUBSCRIPTION: The subscription is not known yet. Revive it once it exists, or skip it.
  DUPLICATE_ORDER: This order was already placed. Check that the first one posted, then skip this one.
  ALREADY_SUBSCRIBED: The customer is already subscribed. Skip it, and refund any second charge.
  BELOW_MINIMUM: The amount is under the service's minimum. Skip it, or settle it by hand.
