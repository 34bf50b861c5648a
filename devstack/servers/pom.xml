<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent, so that each server keeps the library versions that its makers chose. -->
  <groupId>io.triplesink</groupId>
  <artifactId>servers</artifactId>
  <version>0.3.0</version>
  <packaging>pom</packaging>
  <description>Resolves each server's jars and lists them in its target/classpath.</description>

  <modules>
    <module>cassandra</module>
    <module>kafka</module>
  </modules>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <executions>
          <execution>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/classpath</outputFile>
              <outputEncoding>UTF-8</outputEncoding>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- Named so that `mvn spotless:apply` finds it from the root. -->
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.11.0</version>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>slow</id>
      <modules>
        <module>cassandra-4</module>
        <module>kafka-3</module>
      </modules>
    </profile>
  </profiles>
</project>
