package dev.nixie.letter;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Remembers a function's answers for the values that come again and again, in a fixed room.
/// Threads may overwrite each other, which costs only a miss.
public final class Recent<K, V> {
  private record Known<K, V>(K key, V value) {}

  private final Function<K, V> function;
  private final @Nullable Known<K, V>[] slots;

  /// @param bits it has two to this power of slots
  @SuppressWarnings("unchecked")
  public Recent(int bits, Function<K, V> function) {
    this.function = function;
    this.slots = (Known<K, V>[]) new Known<?, ?>[1 << bits];
  }

  public V get(K key) {
    int slot = key.hashCode() & (slots.length - 1);
    Known<K, V> known = slots[slot];
    if (known == null || !known.key().equals(key)) {
      known = new Known<>(key, function.apply(key));
      slots[slot] = known;
    }
    return known.value();
  }
}
