package dev.nixie.ui.kit;

import dev.nixie.console.Console;
import dev.nixie.console.Watch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/// What the tasks of one window share.
public final class Workbench implements AutoCloseable {
  private final Console console;
  private final Overlay overlay;
  private final List<Consumer<Watch.Status>> listeners = new ArrayList<>();
  private final Watch watch;
  private boolean closed;

  public Workbench(Console console, Overlay overlay) {
    this.console = console;
    this.overlay = overlay;
    this.watch = console.watch(new Pulse(this::announce));
  }

  public Console console() {
    return console;
  }

  public Watch watch() {
    return watch;
  }

  public Overlay overlay() {
    return overlay;
  }

  /// A route off the FX thread whose failures become a notice.
  public Latest worker() {
    return new Latest(overlay::complain);
  }

  /// Called on the FX thread whenever the board or the status may have changed.
  public void onChange(Consumer<Watch.Status> listener) {
    listeners.add(listener);
  }

  @Override
  public void close() {
    closed = true;
    watch.close();
  }

  private void announce() {
    if (!closed) {
      Watch.Status status = watch.status();
      listeners.forEach(listener -> listener.accept(status));
    }
  }
}
