package io.triplesink.e2e;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("-tests.jar"))
          .importPackages("io.triplesink");

  @Test
  void modulesDependOneWay() {
    var modules = layeredArchitecture().consideringOnlyDependenciesInLayers();
    for (String module : List.of("graph", "formats", "connector", "server", "cli", "devstack")) {
      modules = modules.layer(module).definedBy("io.triplesink." + module + "..");
    }
    modules
        .whereLayer("graph")
        .mayNotAccessAnyLayer()
        .whereLayer("devstack")
        .mayNotAccessAnyLayer()
        .whereLayer("formats")
        .mayOnlyAccessLayers("graph")
        .whereLayer("connector")
        .mayOnlyAccessLayers("graph", "formats")
        .whereLayer("server")
        .mayOnlyAccessLayers("graph", "formats")
        .whereLayer("connector")
        .mayNotBeAccessedByAnyLayer()
        .check(PRODUCT);
  }

  @Test
  void noModuleUsesTheInternalsOfAnother() {
    for (String module : List.of("graph", "formats", "server", "connector")) {
      String root = "io.triplesink." + module;
      noClasses()
          .that()
          .resideOutsideOfPackage(root + "..")
          .should()
          .dependOnClassesThat()
          .resideInAPackage(root + ".internal..")
          .check(PRODUCT);
    }
  }

  @Test
  void theStoresPackagesDependOnlyOnThoseBeforeThem() {
    List<String> order =
        List.of(
            "model",
            "text",
            "settings",
            "failure",
            "change",
            "admin",
            "internal.claim",
            "internal.toolkit.cql",
            "internal.toolkit.rows",
            "internal.toolkit",
            "internal.toolkit.fence",
            "internal.engine",
            "internal.engine.plain",
            "internal.engine.sharded",
            "internal.engine.trustgraph",
            "internal.engine.migrating",
            "internal.engine.words",
            "internal.engine.importer",
            "internal.schema",
            "internal.view",
            "internal.query",
            "internal.query.search",
            "internal.query.stats",
            "internal.query.traverse",
            "internal.query.retrieve",
            "internal.store",
            "internal.verify",
            "internal.migrate",
            "internal.backup",
            "internal.graph");
    for (int i = 1; i < order.size(); i++) {
      noClasses()
          .that()
          .resideInAnyPackage(inStore(order.subList(0, i)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(inStore(order.subList(i, i + 1)))
          .check(PRODUCT);
    }
  }

  @Test
  void noEngineKnowsAnother() {
    List<String> engines =
        List.of(
            "internal.engine.plain",
            "internal.engine.sharded",
            "internal.engine.trustgraph",
            "internal.engine.migrating",
            "internal.engine.words");
    for (String engine : engines) {
      noClasses()
          .that()
          .resideInAnyPackage(inStore(List.of(engine)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(
              inStore(engines.stream().filter(other -> !other.equals(engine)).toList()))
          .check(PRODUCT);
    }
  }

  private static String[] inStore(List<String> packages) {
    return packages.stream().map("io.triplesink.graph."::concat).toArray(String[]::new);
  }

  @Test
  void onlyALayoutNamesItsTables() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of(".."))) {
      List<Path> sources =
          files
              .filter(
                  file ->
                      file.toString().matches("\\.\\./(?!benchmarks)[^/]+/src/main/.*\\.(java|js)"))
              .toList();
      List<String> naming = new ArrayList<>();
      for (Path source : sources) {
        if (Pattern.compile(
                "\\b(triples_(collection|[spo]|by_\\w+)|quads_by_\\w+|sharded_\\w+_[spog])\\b")
            .matcher(Files.readString(source))
            .find()) {
          naming.add(source.getParent().getFileName().toString());
        }
      }
      assertThat(naming).containsOnly("plain", "trustgraph", "importer");
    }
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("io.triplesink.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void onlyTheStoreSpeaksCql() {
    noClasses()
        .that()
        .resideOutsideOfPackage("io.triplesink.graph..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("com.datastax..")
        .check(PRODUCT);
  }

  @Test
  void formatsKnowOnlyTheStoresValues() {
    classes()
        .that()
        .resideInAPackage("io.triplesink.graph..")
        .and()
        .resideOutsideOfPackages("..model", "..graph.change", "..graph.text", "..graph.settings")
        .should()
        .onlyHaveDependentClassesThat()
        .resideOutsideOfPackage("io.triplesink.formats..")
        .check(PRODUCT);
  }

  /** Every later release has to keep each of these working. */
  @Test
  void publicTypesAreOnlyThese() {
    assertThat(
            PRODUCT.stream()
                .filter(
                    type ->
                        type.isTopLevelClass() && type.getModifiers().contains(JavaModifier.PUBLIC))
                .filter(type -> PublicApiTest.isForUsers(type))
                .map(JavaClass::getSimpleName))
        .containsExactlyInAnyOrder(
            "KnowledgeGraph",
            "GraphSettings",
            "Triple",
            "TriplePattern",
            "Lookup",
            "Page",
            "Sources",
            "SourcePage",
            "Claim",
            "ClaimProperties",
            "Retrieval",
            "Room",
            "View",
            "CollectionInfo",
            "GraphException",
            "GraphListener",
            "Repair",
            "Difference",
            "Verification",
            "NeighbourhoodQuery",
            "NeighbourhoodFilter",
            "Citation",
            "Correction",
            "Neighbourhood",
            "Match",
            "Stats",
            "Count",
            "Cells",
            "TripleSinkConnector",
            "CollectionGraph");
  }
}
