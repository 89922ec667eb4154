package dev.nixie.bench;

import java.time.Duration;
import javafx.scene.input.KeyCode;

/// Keeps the real window open for some minutes, and prints its resident memory every fifth.
final class SoakProbe {
  private SoakProbe() {}

  public static void main(String[] arguments) throws Exception {
    WindowProbe.open(arguments[0]);
    for (int minute = 1; minute <= Integer.parseInt(arguments[1]); minute++) {
      Thread.sleep(Duration.ofMinutes(1));
      if (minute == 1 || minute % 5 == 0) {
        CoreProbe.say(Integer.toString(minute), Timed.memory("VmRSS"));
      }
      WindowProbe.press(KeyCode.F5);
    }
    System.exit(0);
  }
}
