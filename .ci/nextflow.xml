<?xml version="1.0" encoding="UTF-8"?>
<!-- Nextflow from Maven Central, for .ci/integration. This is the last release whose dependencies are all there. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>weft</groupId>
  <artifactId>nextflow-for-tests</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>io.nextflow</groupId>
      <artifactId>nextflow</artifactId>
      <version>23.10.1</version>
    </dependency>
  </dependencies>
</project>
