package dev.nixie.source;

import java.util.Collection;
import java.util.Map;

/// A check outside the source that shows whether a letter has been applied.
public interface Witness {
  /// The JSON pointer of the payload field that it goes by.
  String field();

  /// The evidence for those values of the field that have any.
  Map<String, String> evidence(Collection<String> values);
}
