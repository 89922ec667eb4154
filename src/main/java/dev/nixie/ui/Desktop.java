package dev.nixie.ui;

import dev.nixie.console.Console;

public final class Desktop {
  public static void show(Console c) {}
}
