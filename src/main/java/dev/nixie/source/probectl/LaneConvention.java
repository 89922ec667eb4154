package dev.nixie.source.probectl;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import dev.nixie.letter.Bytes;
import dev.nixie.letter.Check;
import dev.nixie.letter.Header;
import dev.nixie.problem.Problem;
import dev.nixie.source.kafka.Convention;
import dev.nixie.source.kafka.Death;
import dev.nixie.wording.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/// A lane's records say nothing of their death, so they are grouped by lane and tenant. They go
/// back exactly as they are.
public final class LaneConvention implements Convention {
  private static final Pattern BUCKET = Pattern.compile("\\|b[a-p]\\z");
  private static final Pattern UUID_TEXT =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final int MAX_TENANT = 64;

  /// The ids in a `Result`, or why it cannot be verified.
  private record Claim(String tenant, String agent, String fault) {}

  private final Lane lane;
  private final @Nullable AgentRegistry registry;

  /// @param registry null where the profile names none
  public LaneConvention(Lane lane, @Nullable AgentRegistry registry) {
    this.lane = lane;
    this.registry = registry;
  }

  @Override
  public Death death(ConsumerRecord<byte[], byte[]> record) {
    String tenant = Words.clipped(keyTenant(record), MAX_TENANT);
    return new Death(
        lane.target(),
        -1,
        -1,
        tenant,
        Words.dotted(lane.name(), tenant.isEmpty() ? "no tenant key" : tenant),
        0,
        false);
  }

  @Override
  public String error(ConsumerRecord<byte[], byte[]> record) {
    return "";
  }

  @Override
  public Header header(String name, @Nullable Bytes value) {
    return new Header(name, value, Header.Reading.TEXT, false);
  }

  @Override
  public boolean takesHeaders() {
    return false;
  }

  @Override
  public IntFunction<List<Check>> checks(List<ConsumerRecord<byte[], byte[]>> records) {
    if (lane.target().isEmpty()) {
      return _ ->
          List.of(
              Check.refusingSends(
                  lane.topic()
                      + " is not a lane that probectl replays, so it has no source topic."));
    }
    IntFunction<List<Check>> verified =
        lane.topic().equals(Lane.LEGACY) ? verify(records) : _ -> List.of();
    var keyless = Check.warningOfSends("It has no tenant key, so newer ingest will drop it.");
    return at ->
        keyTenant(records.get(at)).isEmpty()
            ? Stream.concat(verified.apply(at).stream(), Stream.of(keyless)).toList()
            : verified.apply(at);
  }

  private IntFunction<List<Check>> verify(List<ConsumerRecord<byte[], byte[]>> records) {
    List<Claim> claims = records.stream().map(LaneConvention::claim).toList();
    try {
      if (registry == null) {
        throw new Problem(
            "Set `registry` to the connection of probectl's database for this source in the profile.");
      }
      var known = new HashMap<String, Set<String>>();
      claims.stream()
          .filter(claim -> claim.fault().isEmpty())
          .collect(groupingBy(Claim::tenant, mapping(Claim::agent, toSet())))
          .forEach((tenant, agents) -> known.put(tenant, registry.agentsOf(tenant, agents)));
      return at -> {
        Claim claim = claims.get(at);
        if (!claim.fault().isEmpty()) {
          return List.of(Check.refusingSends("Not verified: " + claim.fault() + "."));
        }
        return List.of(
            requireNonNull(known.get(claim.tenant())).contains(claim.agent())
                ? Check.fine("The registry has its agent under its tenant")
                : Check.refusingSends(
                    "Not verified: the registry has no such agent under its tenant."));
      };
    } catch (Problem e) {
      return _ ->
          List.of(
              Check.outage(
                  new Problem(
                      "The registry cannot verify " + Lane.LEGACY + ". " + Problem.describe(e))));
    }
  }

  private static Claim claim(ConsumerRecord<byte[], byte[]> record) {
    UnknownFieldSet result;
    try {
      result = UnknownFieldSet.parseFrom(requireNonNullElse(record.value(), new byte[0]));
    } catch (InvalidProtocolBufferException e) {
      return new Claim("", "", "the value is not a Result");
    }
    String tenant = text(result, 1);
    String agent = text(result, 2);
    String keyed = keyTenant(record);
    String fault = "";
    if (tenant.isEmpty() || agent.isEmpty()) {
      fault = "it names no tenant or no agent";
    } else if (!keyed.isEmpty() && !keyed.equals(tenant)) {
      fault = "the tenant in its key is not the one in its value";
    } else if (!UUID_TEXT.matcher(tenant).matches() || !UUID_TEXT.matcher(agent).matches()) {
      fault = "its tenant or agent is not a UUID";
    }
    return new Claim(tenant.toLowerCase(Locale.ROOT), agent.toLowerCase(Locale.ROOT), fault);
  }

  /// Of a field that comes twice, Protobuf takes the last.
  private static String text(UnknownFieldSet message, int field) {
    List<ByteString> values = message.getField(field).getLengthDelimitedList();
    return values.isEmpty() ? "" : values.getLast().toStringUtf8();
  }

  /// As ingest reads it: only an exact bucket suffix is taken off.
  private static String keyTenant(ConsumerRecord<byte[], byte[]> record) {
    return record.key() == null
        ? ""
        : BUCKET.matcher(Bytes.own(record.key()).textOrHex()).replaceFirst("");
  }
}
