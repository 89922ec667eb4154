package dev.nixie.ui.kit;

import dev.nixie.console.Console;
import dev.nixie.console.Setup;
import dev.nixie.console.Watch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/// What the tasks of one window share.
public final class Workbench implements AutoCloseable {
  private final Console console;
  private final Overlay overlay;
  private final Setup setup;
  private final Memory memory;
  private final List<Consumer<Watch.Status>> listeners = new ArrayList<>();
  private final Watch watch;
  private volatile boolean closed;

  public Workbench(Console console, Setup setup, Overlay overlay, Memory memory) {
    this.setup = setup;
    this.memory = memory;
    this.console = console;
    this.overlay = overlay;
    var pulse = new Pulse(this::announce);
    this.watch = console.watch(pulse);
    pulse.run();
  }

  public Console console() {
    return console;
  }

  public Setup setup() {
    return setup;
  }

  public Memory memory() {
    return memory;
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
    console.close();
  }

  private void announce() {
    if (!closed) {
      Watch.Status status = watch.status();
      listeners.forEach(listener -> listener.accept(status));
    }
  }
}
