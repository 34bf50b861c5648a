package io.triplesink.e2e;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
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
  void modulesUseEachOtherOnlyThroughTheirDeclaredInterfaces() {
    for (String module : List.of("graph", "formats", "server")) {
      String root = "io.triplesink." + module;
      noClasses()
          .that()
          .resideOutsideOfPackage(root + "..")
          .should()
          .dependOnClassesThat(
              resideInAPackage(root + ".internal..")
                  .and(resideOutsideOfPackage(root + ".internal.api..")))
          .check(PRODUCT);
    }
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
                "\\b(triples_(collection|[spo]|by_\\w+)|quads_by_\\w+|sharded_\\w+_[spog])\\b"
                    + "|Layouts\\.(LEGACY|FOUR_TABLE|TRUSTGRAPH2)|LayoutKind\\.TRUSTGRAPH2")
            .matcher(Files.readString(source))
            .find()) {
          naming.add(source.getParent().getFileName().toString());
        }
      }
      assertThat(naming).containsOnly("layout");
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
        .resideOutsideOfPackages("..model", "..api.change", "..api.text", "..api.settings")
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
                .filter(type -> !type.getPackageName().matches(".*\\.(internal|cli|devstack)\\b.*"))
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
            "CollectionInfo",
            "GraphException",
            "GraphListener",
            "Repair",
            "Difference",
            "Verification",
            "NeighbourhoodQuery",
            "NeighbourhoodFilter",
            "Citation",
            "Neighbourhood",
            "Match",
            "Stats",
            "Count",
            "Cells",
            "TripleSinkConnector",
            "CollectionGraph");
  }
}
