package io.triplesink.cli.store;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triplesink.cli.terminal.Columns;
import io.triplesink.graph.model.Difference;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.Verification;
import io.triplesink.graph.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A verification's result, for a person or a program. */
final class VerificationReport {
  private static final int EXAMPLES_SHOWN = 20;

  private VerificationReport() {}

  static Stream<String> text(Verification result, Repair repair) {
    List<String> lines = new ArrayList<>();
    Columns.indented(
            result.rows().entrySet().stream()
                .map(e -> List.of(e.getKey(), Printable.count(e.getValue(), "row")))
                .toList())
        .forEach(lines::add);
    result.examples().stream()
        .limit(EXAMPLES_SHOWN)
        .map(VerificationReport::line)
        .forEach(lines::add);
    result
        .unfinishedDeletions()
        .forEach(name -> lines.add("unfinished deletion: " + Printable.quoted(name)));
    result.differingLookups().forEach(lookup -> lines.add("differing lookup: " + lookup));
    if (result.repaired() > 0) {
      lines.add("Repaired " + Printable.count(result.repaired(), "triple") + ".");
    }
    lines.add(
        result.isClean()
            ? "The tables agree."
            : "The tables differ" + summary(result) + ". " + advice(result, repair));
    return lines.stream();
  }

  static String json(Verification result) {
    ObjectMapper mapper = new ObjectMapper();
    ObjectNode report = mapper.createObjectNode().put("clean", result.isClean());
    report.putPOJO("rows", result.rows());
    ObjectNode counts = report.putObject("differences");
    for (Difference.Kind kind : Difference.Kind.values()) {
      counts.put(word(kind), result.differences().getOrDefault(kind, 0L));
    }
    ArrayNode examples = report.putArray("examples");
    for (Difference each : result.examples()) {
      examples
          .addObject()
          .put("kind", word(each.kind()))
          .put("collection", each.collection())
          .put("s", each.triple().s())
          .put("p", each.triple().p())
          .put("o", each.triple().o())
          .putPOJO("presentIn", each.presentIn())
          .putPOJO("missingFrom", each.missingFrom());
    }
    return report
        .putPOJO("unfinishedDeletions", result.unfinishedDeletions())
        .putPOJO("differingLookups", result.differingLookups())
        .put("repaired", result.repaired())
        .toString();
  }

  private static String line(Difference difference) {
    return "%s in %s: %s is not in %s"
        .formatted(
            word(difference.kind()),
            Printable.quoted(difference.collection()),
            Printable.quoted(difference.triple()),
            String.join(", ", difference.missingFrom()));
  }

  private static String summary(Verification result) {
    return result.differences().isEmpty()
        ? ""
        : result.differences().entrySet().stream()
            .map(e -> String.format(Locale.ROOT, "%,d %s", e.getValue(), word(e.getKey())))
            .collect(joining(", ", ": ", ""));
  }

  private static String advice(Verification result, Repair repair) {
    if (!result.differingLookups().isEmpty()) {
      return "Rebuild the legacy table's indexes, with nodetool rebuild_index.";
    }
    return switch (repair) {
      case NONE -> "To mend them, add --repair.";
      case SAFE ->
          "What is left was deleted from some tables only: choose a side with --repair --trust.";
      default ->
          "What is left is over the key limits, or another program stamped it in the future.";
    };
  }

  private static String word(Difference.Kind kind) {
    return kind.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
