<?xml version="1.0" encoding="UTF-8"?>
<!-- Only lists the jars that install.ts fetches. It compiles the launcher itself. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>maestrosmith</groupId>
  <artifactId>maestro-launcher</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <properties>
    <maestro.version>2.10.0</maestro.version>
  </properties>
  <!-- Maestro asks for org.graalvm.js:js as a jar. It is only a pom, of jars that Maestro lists too. -->
  <dependencies>
    <dependency>
      <groupId>dev.mobile</groupId>
      <artifactId>maestro-orchestra</artifactId>
      <version>${maestro.version}</version>
      <exclusions>
        <exclusion>
          <groupId>org.graalvm.js</groupId>
          <artifactId>js</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.mobile</groupId>
      <artifactId>maestro-client</artifactId>
      <version>${maestro.version}</version>
      <exclusions>
        <exclusion>
          <groupId>org.graalvm.js</groupId>
          <artifactId>js</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
