package dev.nixie.source.postgres;

import dev.nixie.settings.Setting;
import java.util.regex.Pattern;

/// A piece of SQL from a mapping, and the setting to blame when it does not run.
record Sql(String text, Setting from) {
  /// Quoted text and comments, or one of the two characters that matter outside them.
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\b[eE]'(?:[^'\\\\]++|\\\\.|'')*+'|'[^']*+'|\"[^\"]*+\"|(\\$\\w*\\$).*?\\1"
              + "|--[^\\n]*+|/\\*.*?\\*/|[;?]",
          Pattern.DOTALL);

  /// This catches mistakes. The database role is the real boundary.
  static Sql of(Setting setting) {
    String text =
        TOKEN
            .matcher(setting.text())
            .replaceAll(token ->
                switch (token.group()) {
                  case ";" -> throw setting.problem("leave out the semicolon.");
                  case "?" -> "??";
                  default -> "$0";
                });
    return new Sql(text, setting);
  }

  static Sql of(Setting setting, String otherwise) {
    return setting.isPresent() ? of(setting) : new Sql(otherwise, setting);
  }

  static String identifier(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  static String literal(String text) {
    return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
  }

  /// In brackets, with a line break that ends any trailing comment.
  @Override
  public String toString() {
    return "(" + text + "\n)";
  }
}
