package dev.nixie.payload;

import com.fasterxml.jackson.core.JsonPointer;
import dev.nixie.letter.Bytes;
import dev.nixie.letter.Money;
import dev.nixie.problem.Problem;
import dev.nixie.settings.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

  /// Reads the `payload` block of a mapping.
  public PayloadRules(Setting payload) {
    payload.only("column", "locked", "amount", "required", "warn");
    locked = pointers(payload.get("locked"));
    amount = payload.get("amount").isPresent() ? new AmountRule(payload.get("amount")) : null;
    Setting kinds = payload.get("required");
    kindAt = kinds.isPresent() ? pointer(kinds.get("by")) : null;
    kinds
        .without("by")
        .entries()
        .forEach(
            (kind, fields) -> {
              if (fields.isPresent()) {
                required.put(kind, pointers(fields));
              }
            });
    payload
        .get("warn")
        .entries()
        .forEach(
            (at, say) -> {
              if (say.isPresent()) {
                warnings.put(pointer(at, say), say.text());
              }
            });
  }

  public List<String> locked() {
    return locked.stream().map(JsonPointer::toString).toList();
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
  public String amountIn(Bytes payload) {
    Json value = amount == null ? null : Json.parse(payload).at(amount.at());
    return value == null ? "" : value.scalar();
  }

  /// Why this payload must not be sent. Only the kinds that the rules name are bound by fields.
  public List<String> violations(@Nullable Bytes payload) {
    if (kindAt == null) {
      return List.of();
    }
    try {
      return violations(Json.parse(payload), kindAt);
    } catch (Problem unreadable) {
      return List.of(Problem.describe(unreadable));
    }
  }

  /// Why this edit must not be sent.
  public List<String> violations(@Nullable Bytes before, Bytes after) {
    Json old = before == null ? Json.parse("null") : Json.parse(before);
    Json now = Json.parse(after);
    if (Json.same(old, now)) {
      return List.of("The edit changes nothing.");
    }
    return Stream.concat(
            locked.stream()
                .filter(at -> !Json.same(old.at(at), now.at(at)))
                .map(at -> at + " is locked and must stay as it is."),
            violations(after).stream())
        .toList();
  }

  /// What the operator should know about an edit that is allowed.
  public List<String> warnings(@Nullable Bytes before, Bytes after) {
    Json old = before == null ? Json.parse("null") : Json.parse(before);
    Json now = Json.parse(after);
    return warnings.entrySet().stream()
        .filter(warning -> !Json.same(old.at(warning.getKey()), now.at(warning.getKey())))
        .map(Map.Entry::getValue)
        .toList();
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
    return found;
  }

  private static List<JsonPointer> pointers(Setting list) {
    return list.list().stream().map(PayloadRules::pointer).toList();
  }

  static JsonPointer pointer(Setting setting) {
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
