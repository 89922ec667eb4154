package dev.nixie.bench;

import java.util.HexFormat;
import java.util.Random;

/// The benchmark's letters: a few reasons hold most of them, with a tail of 500, and payloads of
/// 400 bytes on average range from 200 bytes to some 20,000.
final class Mix {
  private static final int REASONS = 500;
  private static final double LOG_PAD = 4.8;
  private static final int MAX_PAD = 20_000;

  private Mix() {}

  /// From 1, the commonest.
  static int reason(Random random) {
    return (int) Math.pow(REASONS, Math.pow(random.nextDouble(), 2));
  }

  /// Text to add to a payload of 200 bytes.
  static String pad(Random random) {
    byte[] pad = new byte[(int) Math.min(MAX_PAD, Math.exp(random.nextGaussian(LOG_PAD, 1))) / 2];
    random.nextBytes(pad);
    return HexFormat.of().formatHex(pad);
  }

  /// Fills the inbox. Every other row is dead, so that no page can be skipped.
  static String inboxSql(int dead) {
    return """
    select setseed(1.0 / %1$d);
    alter table inbox drop constraint inbox_pkey, drop constraint inbox_key_key;
    insert into inbox (id, key, operation, status, attempts, dead_letter_reason, received_at)
    select 'ibx_' || md5(n::text)::uuid, 'evt_' || n,
      format('{"kind":"topUp","idempotencyKey":"whk:evt_%%s","actor":{"kind":"system","service":"webhook:steam"},'
        '"userId":"usr_%%s","amount":"CREDIT:%%s.%%s0","source":"steam","memo":"%%s"}',
        n, floor(random() * 100000), ceil(exp(random() * 7)), n / 2 %% 10,
        encode(substr(pad, 1 + n %% 1000, least(%4$d, exp(random_normal(%3$s, 1)))::int * (n %% 2)), 'escape'))::jsonb,
      case n %% 2 when 1 then 'dead' else 'applied' end, 9,
      case when n %% 2 = 1 then coalesce(
        (array['PROVIDER.FAILURE', 'STORE.FAILURE', 'OP.MALFORMED'])[rank], 'UPSTREAM.E' || rank) end,
      (extract(epoch from now()) * 1000 - 1e7 * (1 - n / 2.0 / %1$d) - random() * 1e5)::bigint
    from (select n, floor(%2$d ^ (random() ^ 2))::int as rank from generate_series(1, %1$d * 2) n) ranked,
      (select string_agg(md5(n::text), '')::bytea as pad from generate_series(1, 700) n) filler;
    alter table inbox add primary key (id), add unique (key)
    """
        .formatted(dead, REASONS, LOG_PAD, MAX_PAD);
  }
}
