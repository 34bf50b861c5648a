package io.triplesink.cli.terminal;

import static java.util.Objects.requireNonNullElse;

import io.triplesink.graph.text.Printable;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** Ends a command with one line and exit code 1. */
public final class Failure extends RuntimeException {
  public Failure(String message) {
    super(message);
  }

  public Failure(String message, Throwable cause) {
    super(message, cause);
  }

  public static Failure noCollection(String keyspace, String collection) {
    return new Failure(
        "keyspace %s has no collection %s. See: triplesink collections"
            .formatted(keyspace, Printable.quoted(collection)));
  }

  /** A file that could not be read. */
  public static Failure reading(Object file, IOException e) {
    return new Failure("cannot read " + file + ": " + why(e), e);
  }

  public static Failure writing(Object file, IOException e) {
    return new Failure("cannot write to " + file + ": " + why(e), e);
  }

  private static String why(IOException e) {
    if (e instanceof NoSuchFileException) {
      return "no such file";
    }
    if (e instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (e instanceof java.nio.file.FileAlreadyExistsException) {
      return "it is a file, not a folder";
    }
    return e instanceof java.nio.charset.CharacterCodingException
        ? "it is not UTF-8"
        : requireNonNullElse(e.getMessage(), "it ends too soon");
  }
}
