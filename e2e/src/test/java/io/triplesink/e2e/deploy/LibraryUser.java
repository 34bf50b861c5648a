package io.triplesink.e2e.deploy;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;

/** A new Maven project, with the dependency and the example that the manual prints. */
final class LibraryUser {
  private static final String POM =
      """
      <project xmlns="http://maven.apache.org/POM/4.0.0">
        <modelVersion>4.0.0</modelVersion>
        <groupId>example</groupId>
        <artifactId>example</artifactId>
        <version>1</version>
        <properties><maven.compiler.release>17</maven.compiler.release></properties>
        <dependencies>%1$s</dependencies>
        <repositories><repository><id>cache</id><url>%2$s</url></repository></repositories>
        <pluginRepositories>
          <pluginRepository><id>cache</id><url>%2$s</url></pluginRepository>
        </pluginRepositories>
      </project>
      """;

  private LibraryUser() {}

  /**
   * Compiles the example and returns its class path. The project has a Maven repository of its own,
   * and only reads the build's, to spare downloads.
   */
  static String build(Path folder, String version) throws IOException, InterruptedException {
    Path repository = folder.resolve("repository");
    install(repository, "triplesink", version, "pom.xml");
    install(repository, "query-lib", version, "query-lib/pom.xml");
    install(repository, "query-lib", version, "query-lib/target/query-lib-" + version + ".jar");

    URI cache = Path.of(System.getProperty("maven.repository")).toUri();
    Path pom = folder.resolve("pom.xml");
    Files.writeString(pom, POM.formatted(Manual.block("reference/library.md", "xml"), cache));
    Files.writeString(
        Files.createDirectories(folder.resolve("src/main/java")).resolve("Example.java"),
        Manual.block("reference/library.md", "java"));
    Path jars = folder.resolve("classpath");
    Programs.run(
        Path.of(System.getProperty("maven.home"), "bin/mvn"),
        "--batch-mode",
        "--quiet",
        "--file=" + pom,
        "-Dmaven.repo.local=" + repository,
        "-Dmdep.outputFile=" + jars,
        "org.apache.maven.plugins:maven-compiler-plugin:3.16.0:compile",
        "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath");
    return folder.resolve("target/classes") + File.pathSeparator + Files.readString(jars);
  }

  private static void install(Path repository, String artifact, String version, String file)
      throws IOException {
    Path folder = repository.resolve("io/triplesink/" + artifact + "/" + version);
    String name = artifact + "-" + version + (file.endsWith(".jar") ? ".jar" : ".pom");
    Files.copy(Manual.file(file), Files.createDirectories(folder).resolve(name));
  }
}
