package dev.nixie.payload;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonPointer;
import dev.nixie.problem.Problem;
import java.util.List;
import java.util.Map;

/// Changes JSON in place, so that every character outside the change stays as it was.
final class JsonSplice {
  private JsonSplice() {}

  /// Replaces the value at the pointer, or adds it to an object or to the end of an array.
  static String set(Json root, JsonPointer at, String value) {
    String document = root.document();
    Json old = root.at(at);
    if (old != null) {
      return document.substring(0, old.from()) + value + document.substring(old.to());
    }
    Json parent = root.at(at.head());
    String name = at.last().getMatchingProperty();
    boolean object = parent != null && parent.type() == Json.Type.OBJECT;
    if (parent == null || !(object || (parent.type() == Json.Type.ARRAY && name.equals("-")))) {
      throw new Problem("The payload has no place for " + at + ".");
    }
    boolean empty = parent.members().isEmpty();
    int end = empty ? parent.from() + 1 : parent.members().lastEntry().getValue().to();
    String member = (empty ? "" : ",") + (object ? Json.quote(name) + ":" : "") + value;
    return document.substring(0, end) + member + document.substring(end);
  }

  /// Takes a member out of its object or array, with one comma.
  static String remove(Json root, JsonPointer at) {
    Json old = root.at(at);
    if (old == null) {
      throw new Problem("The payload has no " + at + ".");
    }
    String document = root.document();
    Json parent = requireNonNull(root.at(at.head()));
    List<Json> members = List.copyOf(parent.members().values());
    int index = members.stream().map(Json::from).toList().indexOf(old.from());
    int from = index == 0 ? parent.from() + 1 : members.get(index - 1).to();
    int to = index == 0 && members.size() > 1 ? document.indexOf(',', old.to()) + 1 : old.to();
    return document.substring(0, from) + document.substring(to);
  }

  /// The original's document with the edited one's values: what a formatted editor must send.
  static String graft(Json original, Json edited) {
    String document = original.document();
    var out = new StringBuilder(document.substring(0, original.from()));
    graft(original, edited, out);
    return out.append(document.substring(original.to())).toString();
  }

  private static void graft(Json original, Json edited, StringBuilder out) {
    if (!original.isContainer() || original.type() != edited.type()) {
      out.append(Json.same(original, edited) ? original.text() : edited.text());
      return;
    }
    String document = original.document();
    out.append(document.charAt(original.from()));
    int end = original.from() + 1;
    boolean any = false;
    for (Map.Entry<String, Json> member : original.members().entrySet()) {
      Json kept = edited.members().get(member.getKey());
      if (kept != null) {
        // From the end of the last member to this value: a comma, space and the name.
        String lead = document.substring(end, member.getValue().from());
        out.append(any ? lead : lead.replaceFirst("^\\s*,", ""));
        graft(member.getValue(), kept, out);
        any = true;
      }
      end = member.getValue().to();
    }
    for (Map.Entry<String, Json> member : edited.members().entrySet()) {
      if (!original.members().containsKey(member.getKey())) {
        String name = edited.type() == Json.Type.OBJECT ? Json.quote(member.getKey()) + ":" : "";
        out.append(any ? "," : "").append(name).append(member.getValue().text());
        any = true;
      }
    }
    out.append(document, end, original.to());
  }
}
