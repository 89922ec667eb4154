package dev.nixie.ui.kit;

import dev.nixie.letter.ReasonClass;
import dev.nixie.triage.State;
import dev.nixie.wording.Words;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;

/// What a line or a label means. It shows by shape and word as well as by colour.
public enum Tone {
  GOOD("✓"),
  WARNING("▲"),
  BAD("✕"),
  BUSY("●"),
  PLAIN("•");

  private final String sign;

  Tone(String sign) {
    this.sign = sign;
  }

  public static Tone of(ReasonClass type) {
    return switch (type) {
      case PERMANENT -> BAD;
      case TRANSIENT -> GOOD;
      case UNKNOWN -> WARNING;
    };
  }

  public static Tone of(State state) {
    return switch (state) {
      case CONFIRMED -> GOOD;
      case SENT, CONSUMED -> BUSY;
      case DIED_AGAIN, QUIET, IN_DOUBT, REPLAYED -> WARNING;
      case POISONED, BREACHED, EXPIRED -> BAD;
      case OPEN, SKIPPED, SETTLED, RETURNED, MOVED_ELSEWHERE -> PLAIN;
    };
  }

  public static String shape(ReasonClass type) {
    return switch (type) {
      case PERMANENT -> "■";
      case TRANSIENT -> "●";
      case UNKNOWN -> "◆";
    };
  }

  /// Gives the node this tone in place of any other.
  public <T extends Node> T on(T node) {
    for (Tone tone : values()) {
      node.pseudoClassStateChanged(PseudoClass.getPseudoClass(Words.name(tone)), tone == this);
    }
    return node;
  }

  /// A sentence behind this tone's sign.
  public HBox line(String text) {
    Label mark = on(Parts.fixed(sign, "toned", "sign"));
    return new HBox(7, mark, Parts.wide(Parts.paragraph(text)));
  }
}
