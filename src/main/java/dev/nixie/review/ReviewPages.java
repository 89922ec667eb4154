package dev.nixie.review;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.samskivert.mustache.Escapers;
import com.samskivert.mustache.Mustache;
import dev.nixie.letter.ReasonClass;
import dev.nixie.wording.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/// A review as one self-contained HTML page, or as Markdown. The templates escape every value.
public final class ReviewPages {
  private static final double WIDTH = 900;
  private static final double HEIGHT = 160;

  private ReviewPages() {}

  public static String html(Review review) {
    return fill("review.html", Escapers.HTML, review);
  }

  public static String markdown(Review review) {
    return fill(
        "review.md",
        text -> text.replaceAll("[\\\\`*_\\[\\]<>|&#~!]", "\\\\$0").replace("\n", "<br>"),
        review);
  }

  private static String fill(String template, Mustache.Escaper escaper, Review review) {
    Map<String, Object> values =
        Map.of(
            "review",
                Map.of(
                    "title",
                    review.title(),
                    "period",
                    review.period(),
                    "chain",
                    review.chain(),
                    "peak",
                    Words.number(review.peak())),
            "figures",
                review.figures().entrySet().stream()
                    .map(one -> Map.of("name", one.getKey(), "value", one.getValue()))
                    .toList(),
            "sections",
                review.sections().stream()
                    .map(one ->
                        Map.of(
                            "title",
                            one.title(),
                            "headings",
                            one.headings(),
                            "rows",
                            one.rows().stream().map(row -> Map.of("cells", row)).toList()))
                    .toList(),
            "lines",
                Stream.of(ReasonClass.values())
                    .map(type ->
                        Map.of(
                            "class",
                            Words.name(type),
                            "points",
                            review.backlog(type, WIDTH, HEIGHT).stream()
                                .map(n -> Long.toString(Math.round(n)))
                                .collect(joining(" "))))
                    .toList(),
            "marks",
                review.marks().stream()
                    .map(mark ->
                        Map.of("x", Math.round(review.x(mark.at()) * WIDTH), "text", mark.text()))
                    .toList(),
            "gaps",
                review.gaps().stream()
                    .map(gap ->
                        Map.of(
                            "x",
                            Math.round(gap.from() * WIDTH),
                            "width",
                            Math.round((gap.to() - gap.from()) * WIDTH)))
                    .toList(),
            "unwatched", !review.gaps().isEmpty());
    try {
      Mustache.Escaper visible =
          text -> escaper.escape(text.lines().map(Words::visible).collect(joining("\n")));
      return Mustache.compiler()
          .withEscaper(visible)
          .compile(IOUtils.resourceToString("/dev/nixie/review/" + template, UTF_8))
          .execute(values);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
