<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.pagewire</groupId>
    <artifactId>pagewire</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>dsm-core</artifactId>
  <description>The Pagewire library: shared arrays, locks and barriers across JVMs</description>

  <properties>
    <module.name>io.pagewire</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.pagewire</groupId>
      <artifactId>dsm-net</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- The module descriptor cannot be added to a jar that has it from an earlier build. -->
          <forceCreation>true</forceCreation>
          <archive>
            <manifestEntries>
              <Automatic-Module-Name>${module.name}</Automatic-Module-Name>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>dist</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
          </plugin>
          <!-- An automatic module cannot require others, so Netty and SLF4J would be left out of an application's graph. -->
          <plugin>
            <groupId>org.moditect</groupId>
            <artifactId>moditect-maven-plugin</artifactId>
            <version>1.3.0.Final</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>add-module-info</goal>
                </goals>
                <configuration>
                  <overwriteExistingFiles>true</overwriteExistingFiles>
                  <module>
                    <moduleInfoSource>
                      module ${module.name} {
                          exports io.pagewire;

                          requires io.netty.transport;
                          requires io.netty.transport.classes.epoll;
                          requires io.pagewire.net;
                          requires jdk.management;
                          requires jdk.unsupported;
                          requires org.agrona;
                          requires org.slf4j;
                      }
                    </moduleInfoSource>
                  </module>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
