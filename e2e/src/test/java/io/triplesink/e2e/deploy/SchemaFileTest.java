package io.triplesink.e2e.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.schema.Layouts;
import io.triplesink.graph.internal.toolkit.Bookkeeping;
import io.triplesink.graph.settings.LayoutKind;
import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.settings.StoreSettings;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaFileTest {
  @ParameterizedTest
  @CsvSource({
    "schema.cql, FOUR_TABLE",
    "schema-sharded.cql, SHARDED",
    "schema-trustgraph2.cql, TRUSTGRAPH2"
  })
  void shippedSchemaHasTheTablesThatTheStoreCreates(String file, LayoutKind kind)
      throws IOException {
    int shards = new Settings(Map.of()).get(StoreSettings.SHARDS);
    List<String> generated =
        Stream.concat(
                Layout.tablesToCreate(List.of(Layouts.of(kind, shards))).stream(),
                Bookkeeping.ALL.stream())
            .map(table -> table.create("graph." + table.name()))
            .toList();

    List<String> shipped = Manual.schema(file);

    assertThat(shipped.get(0)).startsWith("CREATE KEYSPACE IF NOT EXISTS graph ");
    assertThat(shipped.stream().skip(1)).containsExactlyInAnyOrderElementsOf(generated);
  }

  @Test
  void shippedSearchSchemaHasTheTablesOfTheWordIndex() throws IOException {
    assertThat(Manual.schema("schema-search.cql"))
        .containsExactlyElementsOf(
            Bookkeeping.SEARCH.stream()
                .map(table -> table.create("graph." + table.name()))
                .toList());
  }
}
