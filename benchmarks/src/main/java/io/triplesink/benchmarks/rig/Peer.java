package io.triplesink.benchmarks.rig;

import static java.util.stream.Collectors.joining;

import io.triplesink.devstack.Checkout;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/** A program under {@code benchmarks/peers}, whose jars {@code bin/benchmark} has resolved. */
public record Peer(String name) {
  public List<Path> jars() {
    Path list = Checkout.root().resolve("benchmarks/peers/" + name + "/target/classpath");
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(Uncheck.get(() -> Files.readString(list)).strip())
        .map(Path::of)
        .toList();
  }

  /** One run, with the JVM's options, the main class and its arguments. */
  public Launcher java(Rig rig, Site site, Object... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("-cp");
    command.add(jars().stream().map(Path::toString).collect(joining(File.pathSeparator)));
    Stream.of(arguments).map(Object::toString).forEach(command::add);
    return new Launcher(rig.folder(), site, name, command);
  }
}
