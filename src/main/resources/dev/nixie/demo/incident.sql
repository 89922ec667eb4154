-- Three hours in which a lock outage killed a burst of payments, while a provider sent the wrong
-- currency and the rate source failed for a while. Parameters: the first and last row number.
with drawn as (
  select n, random() as pick, random() as shape, random_normal() as bell, random() as spread,
    (array[5, 10, 20, 20, 20, 60, 60, 120, 120, 500])[1 + floor(random() * 10)] as credits,
    'usr_' || (1000 + floor(random() * 9000)) as customer,
    (array['steam', 'steam', 'stripe', 'xsolla'])[1 + floor(random() * 4)] as provider
  from generate_series(?::int, ?::int) n
), fated as (
  select *, 'evt_' || (48000 + n) as key,
    case when n % 97 = 1 or pick < 0.070 then 'OP.MALFORMED'
         when n % 211 = 2 or pick < 0.082 then 'CONFIG.INVALID'
         when pick < 0.085 then 'MONEY.INVALID_AMOUNT'
         when n % 401 = 3 or pick < 0.087 then 'RISK_DENIED'
         when pick < 0.094 then 'SAGA.INVALID_TRANSITION'
         when pick < 0.096 then null
         when pick < 0.125 then 'STORE.FAILURE'
         else 'PROVIDER.FAILURE' end as reason,
    -- Minutes ago: most in the burst, the rest a trickle that has not stopped.
    case when spread < 0.86 then least(178, greatest(1, 128 + bell * 14))
         else (spread - 0.86) / 0.14 * 180 end as age
  from drawn
), told as (
  select *,
    case when reason = 'SAGA.INVALID_TRANSITION' then 'settlePayout'
         when reason is distinct from 'PROVIDER.FAILURE' or shape < 0.90 then 'topUp'
         when shape < 0.96 then 'clawback'
         when shape < 0.99 then 'settlePayout'
         else 'reversePayout' end as kind,
    case reason when 'OP.MALFORMED' then 'USD:' || credits
                when 'MONEY.INVALID_AMOUNT' then 'CREDIT:0'
                when 'RISK_DENIED' then 'CREDIT:1500'
                else 'CREDIT:' || credits end || '.00' as amount,
    case when reason = 'OP.MALFORMED' then 'steam' else provider end as origin
  from fated
)
insert into inbox (id, key, operation, status, attempts, dead_letter_reason, received_at, created_at)
select 'ibx_' || md5(key)::uuid, key,
  (jsonb_build_object('kind', kind, 'idempotencyKey', 'whk:' || key,
     'actor', jsonb_build_object('kind', 'system', 'service', 'webhook:' || origin))
   || case kind
        when 'topUp' then jsonb_build_object('userId', customer, 'amount', amount, 'source', origin,
          'meta', jsonb_build_object('eventId', key, 'provider', origin))
        when 'clawback' then jsonb_build_object('userId', customer, 'amount', amount,
          'orderId', 'ord_' || n, 'reason', 'fraudulent')
        when 'settlePayout' then jsonb_build_object('sagaId', 'pay_' || md5(n::text)::uuid,
          'providerRef', 'ref_' || n, 'providerAmount', 'USD:' || credits || '.00')
        else jsonb_build_object('userId', customer, 'sagaId', 'pay_' || md5(n::text)::uuid,
          'reason', 'bank_rejected', 'providerReported', true) end)
    -- A few bad payloads hide under the transient code, as they do in the real service.
    - case when reason = 'PROVIDER.FAILURE' and shape < 0.002 then 'source' else '' end,
  'dead',
  case when reason in ('PROVIDER.FAILURE', 'STORE.FAILURE', 'SAGA.INVALID_TRANSITION') then 9 else 0 end,
  reason,
  (extract(epoch from now()) * 1000 - age * ?::float * 60000)::bigint,
  now() - age * ?::float * interval '1 minute'
from told
