<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.triplesink</groupId>
    <artifactId>servers</artifactId>
    <version>0.3.0</version>
    <relativePath>../../../devstack/servers</relativePath>
  </parent>
  <artifactId>peer-bsbm</artifactId>
  <packaging>pom</packaging>
  <description>The generator and the driver of the Berlin SPARQL Benchmark. Only bin/benchmark builds this.</description>

  <dependencies>
    <dependency>
      <groupId>org.aksw.bsbm</groupId>
      <artifactId>bsbm-core</artifactId>
      <version>3.1.10</version>
    </dependency>
  </dependencies>
</project>
