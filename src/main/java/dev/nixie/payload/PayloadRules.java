package dev.nixie.payload;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonPointer;
import dev.nixie.letter.Bytes;
import dev.nixie.letter.Mask;
import dev.nixie.letter.Money;
import dev.nixie.problem.Problem;
import dev.nixie.settings.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What a source's payloads must look like, and what an edit may touch. The service does not check
/// these itself: a payload without a user, for one, would be applied.
public final class PayloadRules {
  private final List<JsonPointer> locked;
  private final @Nullable AmountRule amount;
  private final @Nullable JsonPointer kindAt;
  private final Map<String, List<JsonPointer>> required = new HashMap<>();
  private final Map<JsonPointer, String> warnings = new LinkedHashMap<>();

  private final Codec codec;
  private final Mask mask;

  /// An edit that may be sent.
  ///
  /// @param warnings what the operator should know about it
  public record Edited(Bytes payload, List<String> warnings) {}

  /// Reads the `payload` block of a mapping.
  ///
  /// @param client the properties of the source's connection
  public PayloadRules(Setting payload, Map<String, String> client, Mask mask) {
    this.mask = mask;
    payload.only(
        "column",
        "locked",
        "amount",
        "required",
        "warn",
        "schema",
        "registry",
        "descriptor",
        "message");
    codec = new Codec(payload, client);
    locked = pointers(payload.get("locked"));
    amount = payload.get("amount").isPresent() ? new AmountRule(payload.get("amount")) : null;
    Setting kinds = payload.get("required");
    kindAt = kinds.isPresent() ? pointer(kinds.get("by")) : null;
    kinds
        .without("by")
        .entries()
        .forEach((kind, fields) -> {
          if (fields.isPresent()) {
            required.put(kind, pointers(fields));
          }
        });
    payload
        .get("warn")
        .entries()
        .forEach((at, say) -> {
          if (say.isPresent()) {
            warnings.put(pointer(at, say), say.text());
          }
        });
  }

  public List<String> locked() {
    return locked.stream().map(JsonPointer::toString).toList();
  }

  public boolean hasAmounts() {
    return amount != null;
  }

  /// The fields that lead to the amount. Empty where there is none.
  public List<String> amountPath() {
    var path = new ArrayList<String>();
    for (JsonPointer at = amount == null ? JsonPointer.empty() : amount.at();
        !at.matches();
        at = at.tail()) {
      path.add(at.getMatchingProperty());
    }
    return path;
  }

  /// Null where the text is no amount.
  public @Nullable Money money(String text) {
    return amount == null || text.isEmpty() ? null : amount.parse(text);
  }

  /// The amount as this payload spells it, or nothing.
  public String amountIn(@Nullable Bytes payload) {
    return amount == null ? "" : valueAt(payload, amount.at().toString());
  }

  /// The scalar at this pointer, or nothing.
  public String valueAt(@Nullable Bytes payload, String pointer) {
    Json root = Json.parseOrNull(text(payload));
    Json value = root == null ? null : root.at(Json.pointer(pointer));
    return value == null || value.type() == Json.Type.NULL ? "" : value.scalar();
  }

  public Decoded decode(@Nullable Bytes payload) {
    return codec.decode(payload);
  }

  /// What is hidden in its letters.
  public Mask mask() {
    return mask;
  }

  /// Like [#decode], for reading only.
  public Decoded shown(@Nullable Bytes payload, Mask hiding) {
    Decoded decoded = decode(payload);
    if (payload == null || decoded.text() == null) {
      return decoded;
    }
    return decoded.format() == Decoded.Format.HEX
        ? Decoded.hex(hiding.bytes(payload), decoded.remark())
        : Decoded.readOnly(decoded.format(), hiding.text(decoded.text().text()), decoded.remark());
  }

  public String searchable(@Nullable Bytes payload) {
    Bytes text = text(payload);
    return text == null ? "" : text.text();
  }

  public Diff diff(@Nullable Bytes before, @Nullable Bytes after, int context) {
    return Diff.between(text(before), text(after), context, mask);
  }

  /// Why this payload must not be sent. Only the kinds that the rules name are bound by fields.
  public List<String> violations(@Nullable Bytes payload) {
    if (kindAt == null) {
      return List.of();
    }
    try {
      return violations(Json.parse(text(payload)), kindAt);
    } catch (Problem unreadable) {
      return List.of(Problem.describe(unreadable));
    }
  }

  /// Throws a [Problem] that says why, where the edit must not be sent.
  public Edited edit(@Nullable Bytes payload, Edit edit) {
    Decoded before = decode(payload);
    if (!before.isEditable()) {
      throw new Problem(before.whyNotEditable());
    }
    Bytes text = edit.apply(before.text());
    // A lock cannot be checked on a payload that is not JSON.
    Json old =
        locked.isEmpty() || payload == null
            ? Json.parseOrNull(before.text())
            : Json.parse(before.text());
    Json now = Json.parseOrNull(text);
    if (text.equals(before.text()) || (old != null && Json.same(old, now))) {
      throw new Problem("The edit changes nothing.");
    }
    if (text.text().contains(Mask.DOTS)
        && (before.text() == null || !before.text().text().contains(Mask.DOTS))) {
      throw new Problem(
          "The edit holds "
              + Mask.DOTS
              + ", which only stands for a hidden value. Begin from the revealed payload.");
    }
    Bytes edited = before.encode().apply(text);
    Predicate<JsonPointer> changed =
        at -> !Json.same(old == null ? null : old.at(at), now == null ? null : now.at(at));
    String violations =
        Stream.concat(
                locked.stream()
                    .filter(changed)
                    .map(at -> at + " is locked and must stay as it is."),
                violations(edited).stream())
            .collect(joining(" "));
    if (!violations.isEmpty()) {
      throw new Problem(violations);
    }
    return new Edited(
        edited, warnings.keySet().stream().filter(changed).map(warnings::get).toList());
  }

  /// What rules, pointers and searches see.
  private @Nullable Bytes text(@Nullable Bytes payload) {
    return codec.hasSchemas() ? decode(payload).text() : payload;
  }

  private List<String> violations(Json root, JsonPointer by) {
    if (root.type() != Json.Type.OBJECT) {
      return List.of("The payload must be a JSON object.");
    }
    Json kind = root.at(by);
    List<JsonPointer> fields = kind == null ? null : required.get(kind.scalar());
    if (kind == null || fields == null) {
      return List.of();
    }
    var found = new ArrayList<String>();
    for (JsonPointer field : fields) {
      Json value = root.at(field);
      if (value == null || value.type() == Json.Type.NULL || value.scalar().isBlank()) {
        found.add("A " + kind.scalar() + " needs a value for " + field + ".");
      } else if (amount != null && field.equals(amount.at()) && money(value.scalar()) == null) {
        found.add(amount.complaint());
      }
    }
    return List.copyOf(found);
  }

  private static List<JsonPointer> pointers(Setting list) {
    return list.list().stream().map(PayloadRules::pointer).toList();
  }

  public static JsonPointer pointer(Setting setting) {
    return pointer(setting.text(), setting);
  }

  private static JsonPointer pointer(String text, Setting from) {
    try {
      return Json.pointer(text);
    } catch (Problem e) {
      throw from.problem(Problem.describe(e));
    }
  }
}
