package dev.nixie.review;

import dev.nixie.audit.Item;
import dev.nixie.letter.Money;
import dev.nixie.letter.Totals;
import dev.nixie.wording.Words;

/// Some letters, and what they come to.
record Sum(int letters, Totals amounts) {
  static final Sum NONE = new Sum(0, Totals.NONE);

  static Sum of(Item item) {
    return new Sum(1, Totals.NONE.plus(Money.parse(item.detail().facts().amount()).orElse(null)));
  }

  Sum plus(Sum other) {
    return new Sum(letters + other.letters, amounts.plusAll(other.amounts));
  }

  @Override
  public String toString() {
    return Words.dotted(Words.letters(letters), amounts.toString());
  }
}
