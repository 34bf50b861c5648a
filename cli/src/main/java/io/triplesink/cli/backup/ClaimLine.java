package io.triplesink.cli.backup;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.triplesink.graph.admin.Copy;
import io.triplesink.graph.model.ClaimProperties;
import io.triplesink.graph.model.Triple;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A claim as a line of an export. Its cells are as they are stored.
 *
 * @param g its source, if it has one
 * @param properties its own, if it has any
 * @param row see {@link Copy#spelling}
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
record ClaimLine(
    String collection,
    String s,
    String p,
    String o,
    @Nullable String g,
    @Nullable Map<String, Object> properties,
    long stamp,
    @Nullable List<String> row) {
  static ClaimLine of(String collection, Copy copy) {
    Triple triple = copy.triple();
    return new ClaimLine(
        collection,
        triple.s(),
        triple.p(),
        triple.o(),
        copy.source().isEmpty() ? null : copy.source(),
        copy.properties().isEmpty() ? null : copy.properties().asMap(),
        copy.stamp(),
        copy.spelling().isEmpty() ? null : copy.spelling());
  }

  Copy copy() {
    return new Copy(
        new Triple(s, p, o),
        requireNonNullElse(g, ""),
        stamp,
        requireNonNullElse(row, List.of()),
        properties == null ? ClaimProperties.NONE : ClaimProperties.of(properties));
  }
}
