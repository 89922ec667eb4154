package dev.nixie.payload;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonPointer;
import dev.nixie.letter.Bytes;
import dev.nixie.problem.Problem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A change to a payload. What it does not name stays as it was, byte for byte.
public record Edit(List<Step> steps) {
  private static final Pattern TOKEN_EDGE =
      Pattern.compile("(?<=\\p{Alnum})(?!\\p{Alnum})|(?<!\\p{Alnum})");

  /// What a step does.
  public enum Op {
    /// Sets the field to `value`, which is JSON.
    SET,
    /// Replaces the plain text `old` by `value` within a string, or within a text payload.
    REPLACE,
    REMOVE,
    /// Like `SET`, but only where the field is the JSON `old`, or is missing if that is empty.
    SWAP,
    /// Makes the payload equal to `value`. JSON must stay JSON, and keeps its own layout.
    REWRITE
  }

  /// One part of an edit. It throws a [Problem] where it could fit no payload.
  public record Step(Op op, String pointer, String old, String value) {
    public Step {
      if (op == Op.REPLACE && old.isEmpty()) {
        throw new Problem("The text to replace is empty.");
      }
      if (op != Op.REWRITE && !(op == Op.REPLACE && pointer.isEmpty())) {
        requireNonNull(Json.pointer(pointer));
      }
      if (op == Op.SET || op == Op.SWAP) {
        value = json(pointer, value);
        old = old.isEmpty() ? old : json(pointer, old);
      }
    }

    private static String json(String pointer, String text) {
      try {
        return Json.parse(text).text();
      } catch (Problem e) {
        throw new Problem(
            "The value for %s is not JSON. A string needs its quotes, as in %s."
                .formatted(pointer, Json.quote(text)),
            e);
      }
    }

    private String apply(@Nullable Bytes payload) {
      if (pointer.isEmpty()) {
        String text =
            op == Op.REWRITE ? value : payload == null ? "" : payload.text().replace(old, value);
        Json original = Json.parseOrNull(payload);
        return original == null ? text : JsonSplice.graft(original, Json.parse(text));
      }
      Json root = Json.parse(payload);
      JsonPointer at = Json.pointer(pointer);
      Json field = root.at(at);
      return op == Op.REMOVE
          ? JsonSplice.remove(root, at)
          : JsonSplice.set(root, at, valueFor(field));
    }

    private String valueFor(@Nullable Json field) {
      if (op == Op.SWAP && !Json.same(field, old.isEmpty() ? null : Json.parse(old))) {
        throw new Problem(
            pointer + (old.isEmpty() ? " already has a value." : " is not " + old + "."));
      } else if (op != Op.REPLACE) {
        return value;
      } else if (field == null
          || field.type() != Json.Type.STRING
          || !field.scalar().contains(old)) {
        throw new Problem(pointer + " is not a string that contains '" + old + "'.");
      }
      return Json.quote(field.scalar().replace(old, value));
    }
  }

  public static Edit rewrite(String text) {
    return of(Op.REWRITE, "", "", text);
  }

  public static Edit set(String pointer, String json) {
    return of(Op.SET, pointer, "", json);
  }

  public static Edit replace(String pointer, String old, String replacement) {
    return of(Op.REPLACE, pointer, old, replacement);
  }

  public static Edit remove(String pointer) {
    return of(Op.REMOVE, pointer, "", "");
  }

  /// What a hand edit would mean for other payloads. A changed word is replaced wherever it stands
  /// in its field, but a value with other digits only where it is exactly the same, so that one
  /// letter's amount is never given to another. Empty where it cannot be put in such steps.
  public static Optional<Edit> between(@Nullable Bytes before, @Nullable Bytes after) {
    Json was = Json.parseOrNull(before);
    Json is = Json.parseOrNull(after);
    var steps = new ArrayList<Step>();
    if (isObject(was) && isObject(is)) {
      compare(JsonPointer.empty(), was, is, steps);
    }
    return steps.isEmpty() ? Optional.empty() : Optional.of(new Edit(List.copyOf(steps)));
  }

  /// The edited payload. Throws a [Problem] where the edit does not fit this one.
  public Bytes apply(@Nullable Bytes payload) {
    Bytes edited = payload;
    for (Step step : steps) {
      edited = Bytes.of(step.apply(edited));
    }
    return requireNonNull(edited);
  }

  public Edit then(Edit next) {
    return new Edit(Stream.concat(steps.stream(), next.steps.stream()).toList());
  }

  private static Edit of(Op op, String pointer, String old, String value) {
    return new Edit(List.of(new Step(op, pointer, old, value)));
  }

  private static boolean isObject(@Nullable Json json) {
    return json != null && json.type() == Json.Type.OBJECT;
  }

  private static void compare(
      JsonPointer at, @Nullable Json was, @Nullable Json is, List<Step> steps) {
    if (is == null) {
      steps.add(new Step(Op.REMOVE, at.toString(), "", ""));
    } else if (was != null && isObject(was) && isObject(is)) {
      Stream.concat(was.members().keySet().stream(), is.members().keySet().stream())
          .distinct()
          .forEach(name ->
              compare(
                  at.appendProperty(name), was.members().get(name), is.members().get(name), steps));
    } else if (!Json.same(was, is)) {
      boolean strings =
          was != null && was.type() == Json.Type.STRING && is.type() == Json.Type.STRING;
      Step word =
          was != null && strings ? changedWord(at.toString(), was.scalar(), is.scalar()) : null;
      steps.add(
          word != null
              ? word
              : new Step(Op.SWAP, at.toString(), was == null ? "" : was.text(), is.text()));
    }
  }

  /// Null unless one word of several has changed, and no digit.
  private static @Nullable Step changedWord(String pointer, String was, String is) {
    String[] from = TOKEN_EDGE.split(was, 0);
    String[] to = TOKEN_EDGE.split(is, 0);
    int at = from.length == to.length && from.length > 1 ? Arrays.mismatch(from, to) : -1;
    boolean word =
        at >= 0
            && (from[at] + to[at]).matches("\\p{L}+")
            && was.replace(from[at], to[at]).equals(is);
    return word ? new Step(Op.REPLACE, pointer, from[at], to[at]) : null;
  }
}
