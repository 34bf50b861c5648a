package io.triplesink.formats.internal.mapping;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The fields that mean something, in records and in TrustGraph's terms, with all their names. */
public enum Field {
  SUBJECT("s subject head"),
  PREDICATE("p predicate relation"),
  OBJECT("o object tail"),
  GRAPH("g"),
  SOURCES("sources"),
  TRIPLES("triples"),
  COLLECTION("collection"),
  USER("user"),
  OP("op"),
  DELETED("__deleted"),
  METADATA("metadata"),
  IS_URI("is_uri e"),
  TYPE("type t"),
  IRI("iri i"),
  ID("id d"),
  VALUE("value v"),
  DATATYPE("datatype dt"),
  LANGUAGE("language ln"),
  TRIPLE("triple tr");

  /** The cells of a triple, in order. */
  public static final List<Field> CELLS = List.of(SUBJECT, PREDICATE, OBJECT);

  private static final Map<String, Field> BY_NAME =
      Arrays.stream(values())
          .flatMap(f -> Arrays.stream(f.names.split(" ")).map(name -> Map.entry(name, f)))
          .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));

  private static final Set<Field> RESERVED =
      EnumSet.of(SUBJECT, PREDICATE, OBJECT, GRAPH, TRIPLES, COLLECTION, USER, OP, DELETED);

  private final String names;

  Field(String names) {
    this.names = names;
  }

  /** Whether a field of a triple by this name has a meaning, and so is never a property. */
  public static boolean isReserved(String name) {
    Field field = named(name);
    return field != null && field.isReserved();
  }

  public boolean isReserved() {
    return RESERVED.contains(this);
  }

  public static @Nullable Field named(String name) {
    Field exact = BY_NAME.get(name);
    return exact != null ? exact : BY_NAME.get(name.toLowerCase(Locale.ROOT));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
