package dev.nixie.source.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nixie.fixture.Store;
import dev.nixie.letter.Action;
import dev.nixie.letter.Letter;
import dev.nixie.letter.Mask;
import dev.nixie.payload.PayloadRules;
import dev.nixie.profile.Profile;
import dev.nixie.settings.Setting;
import dev.nixie.source.Hold;
import dev.nixie.source.Source;
import dev.nixie.source.SourceContract;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/// The contract, on the inbox preset over several shapes of table.
class TableContractTest {
  abstract static class OnTable extends SourceContract {
    @RegisterExtension final Store store = new Store();
    private Source source;

    /// Creates the table, and returns the profile's entry for it.
    abstract String createTable();

    String newId() {
      return "default";
    }

    String payloadColumn() {
      return "operation";
    }

    String returnedId() {
      return "id";
    }

    @BeforeEach
    void open() {
      Setting mapping =
          Profile.read(store.source(createTable()).profile("postgres"))
              .sources()
              .getFirst()
              .mapping();
      source =
          new TableSource(
              store.admin,
              mapping,
              new PayloadRules(mapping.get("payload"), Map.of(), Mask.USUAL),
              true);
    }

    @Override
    protected Source source() {
      return source;
    }

    @Override
    protected String addDead(String payload) {
      String sql =
"""
          insert into inbox (id, key, %s, status, dead_letter_reason)
          values (%s, gen_random_uuid(), ?::json, 'dead', 'STORE.FAILURE') returning %s
""";
      return writing(
          () -> store.one(sql.formatted(payloadColumn(), newId(), returnedId()), payload));
    }

    @Override
    protected List<String> delivered() {
      String sql = "select " + payloadColumn() + " from inbox where status = 'pending'";
      return store.admin.query(sql, row -> row.getString(1));
    }

    @Override
    protected void failDelivered() {
      store.sql(
          "update inbox set status = 'dead', dead_letter_reason = 'STORE.FAILURE' where status = 'pending'");
    }

    @Override
    protected <T> T writing(Supplier<T> write) {
      return store.admin.transaction(write);
    }

    @Test
    void rowCannotBeWrittenOutsideTheLogsTransaction() {
      Letter letter = find(addDead("{}"));
      Hold hold = source.hold(List.of(letter.id()));

      assertThatThrownBy(() -> hold.apply(Action.REVIVE, List.of(new Hold.Change(letter, null))))
          .isInstanceOf(IllegalStateException.class);
      assertThat(delivered()).isEmpty();
    }

    @Test
    void timeOfArrivalIsRead() {
      assertThat(find(addDead("{}")).facts().time())
          .isBetween(Instant.now().minusSeconds(60), Instant.now().plusSeconds(60));
    }

    String plainer(String id, String payload, String receivedAt, String tail) {
      store.sql(
          """
          drop table inbox, idempotency;
          create table inbox (id %s primary key, key text, %s, status text, attempts int default 0,
            dead_letter_reason text, received_at %s) %s
          """
              .formatted(id, payload, receivedAt, tail));
      return "{ connection: store, preset: inbox }";
    }
  }

  @Nested
  class PaymentsInbox extends OnTable {
    @Override
    String createTable() {
      store.sql("alter table inbox alter received_at set default extract(epoch from now()) * 1000");
      return "{ connection: store, preset: inbox }";
    }

    @Override
    String newId() {
      return "'ibx_' || gen_random_uuid()";
    }
  }

  @Nested
  class NumericIdsAndTimestamps extends OnTable {
    @Override
    String createTable() {
      return plainer("bigserial", "operation jsonb", "timestamptz default now()", "");
    }
  }

  @Nested
  class UuidsAndAnOwnPayloadColumn extends OnTable {
    @Override
    String createTable() {
      plainer(
          "uuid default gen_random_uuid()",
          "\"Body\" json",
          "timestamp default (now() at time zone 'utc')",
          "");
      return "{ connection: store, preset: inbox, payload: { column: Body } }";
    }

    @Override
    String payloadColumn() {
      return "\"Body\"";
    }
  }

  @Nested
  class CompositeKeyWithATimeInAQuotedSchema extends OnTable {
    @Override
    String createTable() {
      store.sql(
          """
          drop table inbox, idempotency;
          create type phase as enum ('pending', 'applied', 'dead');
          create table "In Box" (lane text default 'a/b%2F', id serial, key text, operation jsonb, status phase, attempts int default 0,
            dead_letter_reason text, received_at timestamptz default now(), primary key (lane, id, received_at)) partition by range (received_at);
          create table rest partition of "In Box" default;
          create view inbox as select * from "In Box"
          """);
      return "{ connection: store, preset: inbox, table: In Box, id: [lane, id, received_at] }";
    }

    @Override
    String returnedId() {
      return "'a%2Fb%252F/' || id || '/' || (received_at at time zone 'utc') || '+00'";
    }
  }

  @Nested
  class TextPayloads extends OnTable {
    @Override
    String createTable() {
      plainer("serial", "operation varchar(200)", "timestamptz default now()", "");
      return "{ connection: store, preset: inbox, checks: [], read: { kind: null, recipient: null } }";
    }
  }

  @Nested
  class PartitionedAndClosedOnRecordOnly extends OnTable {
    @Override
    String createTable() {
      String partitions =
          """
          partition by hash (id);
          create table inbox_0 partition of inbox for values with (modulus 2, remainder 0);
          create table inbox_1 partition of inbox for values with (modulus 2, remainder 1)
          """;
      plainer("serial", "operation jsonb", "timestamptz default now()", partitions);
      return "{ connection: store, preset: inbox, close: record-only }";
    }
  }
}
