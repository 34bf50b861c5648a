<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.triplesink</groupId>
    <artifactId>triplesink</artifactId>
    <version>0.3.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>tether</artifactId>
  <description>Ends a server when the program that started it ends.</description>

  <properties>
    <!-- It runs inside Cassandra 4.1 too, which needs Java 11. -->
    <maven.compiler.release>11</maven.compiler.release>
  </properties>
</project>
