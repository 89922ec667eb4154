package dev.nixie.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nixie.problem.Problem;
import dev.nixie.wording.Words;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/// Reads a YAML document into [Setting]s.
public final class Yaml {
  private static final int MAX_CHARACTERS = 1 << 20;
  private static final int MAX_DEPTH = 20;

  /// Aliases can make a small file expand without end.
  private static final int MAX_VALUES = 50_000;

  private static final LoadSettings LOAD =
      LoadSettings.builder().setSchema(new CoreSchema()).setCodePointLimit(MAX_CHARACTERS).build();

  private int values;

  private Yaml() {}

  public static Setting read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return read(file.toString(), in);
    } catch (IOException e) {
      throw Problem.with(file, e);
    }
  }

  public static Setting read(String name, InputStream in) {
    var top = new Setting.Place(name, 1, "");
    try {
      return new Compose(LOAD)
          .composeInputStream(in)
          .map(node -> new Yaml().convert(node, top, 0))
          .orElseThrow(() -> top.problem("the file is empty."));
    } catch (MarkedYamlEngineException e) {
      // The library's own message quotes the line, which may hold a secret.
      throw new Setting.Place(name, line(e.getProblemMark()), "")
          .problem("this is not valid YAML: " + e.getProblem() + ".");
    } catch (YamlEngineException e) {
      throw e.getCause() instanceof IOException cause
          ? Problem.with(Path.of(name), cause)
          : new Problem(name + " is not valid YAML: " + e.getMessage(), e);
    } catch (StackOverflowError e) {
      throw tooBig(top);
    }
  }

  public static Setting parse(String name, String text) {
    return read(name, new ByteArrayInputStream(text.getBytes(UTF_8)));
  }

  /// Writes maps, lists and text.
  public static String write(Object plain) {
    return new Dump(
            DumpSettings.builder()
                .setSchema(new CoreSchema())
                .setDefaultFlowStyle(FlowStyle.BLOCK)
                .setWidth(100)
                .setDereferenceAliases(true)
                .build())
        .dumpToString(plain);
  }

  private Setting convert(Node node, Setting.Place place, int depth) {
    if (depth > MAX_DEPTH || ++values > MAX_VALUES) {
      throw tooBig(place);
    }
    return new Setting(
        place,
        switch (node) {
          case MappingNode mapping -> keys(mapping, place, depth);
          case SequenceNode sequence -> items(sequence, place, depth);
          case ScalarNode scalar when !scalar.getTag().equals(Tag.NULL) ->
              new Setting.Text(scalar.getValue());
          default -> null;
        });
  }

  private Setting.Keys keys(MappingNode mapping, Setting.Place place, int depth) {
    var keys = new LinkedHashMap<String, Setting>();
    for (NodeTuple pair : mapping.getValue()) {
      if (!(pair.getKeyNode() instanceof ScalarNode key)) {
        throw place.problem("a key must be plain text.");
      }
      Setting.Place child = place.child(key.getValue(), line(key.getStartMark()));
      if (keys.put(key.getValue(), convert(pair.getValueNode(), child, depth + 1)) != null) {
        throw child.problem("this key is given twice.");
      }
    }
    return new Setting.Keys(keys);
  }

  private Setting.Items items(SequenceNode sequence, Setting.Place place, int depth) {
    var items = new ArrayList<Setting>();
    for (Node item : sequence.getValue()) {
      var at = new Setting.Place(place.file(), line(item.getStartMark()), place.key());
      items.add(convert(item, at, depth + 1));
    }
    return new Setting.Items(items);
  }

  private static Problem tooBig(Setting.Place place) {
    return place.problem(
        "the file goes past the limit of %d levels and %s values."
            .formatted(MAX_DEPTH, Words.number(MAX_VALUES)));
  }

  private static int line(Optional<Mark> mark) {
    return mark.map(at -> at.getLine() + 1).orElse(1);
  }
}
