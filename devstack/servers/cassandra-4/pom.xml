<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.triplesink</groupId>
    <artifactId>servers</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>server-cassandra-4</artifactId>
  <packaging>pom</packaging>
  <description>The class path of a Cassandra 4.1 node.</description>

  <dependencies>
    <dependency>
      <groupId>org.apache.cassandra</groupId>
      <artifactId>cassandra-all</artifactId>
      <version>4.1.10</version>
    </dependency>
  </dependencies>
</project>
