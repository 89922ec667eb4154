package dev.nixie.ui.kit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import org.apache.commons.io.FileUtils;

/// What the window remembers between starts. Losing it costs nothing, so a failure is ignored.
public final class Memory {
  private final Path file;
  private final Properties values = new Properties();

  public Memory(Path file) {
    this.file = file;
    try (var in = Files.newInputStream(file)) {
      values.load(in);
    } catch (IOException | IllegalArgumentException e) {
      values.clear();
    }
  }

  public String text(String key) {
    return values.getProperty(key, "");
  }

  public double number(String key, double otherwise) {
    return text(key).matches("[1-9]\\d{0,4}(\\.\\d+)?") ? Double.parseDouble(text(key)) : otherwise;
  }

  public void put(String key, Object value) {
    values.setProperty(key, value.toString());
  }

  public void save() {
    if (values.isEmpty()) {
      return;
    }
    try (var out = FileUtils.openOutputStream(file.toFile())) {
      values.store(out, null);
    } catch (IOException e) {
      // The next start uses the defaults.
    }
  }
}
