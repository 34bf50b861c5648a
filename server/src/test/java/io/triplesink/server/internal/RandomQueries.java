package io.triplesink.server.internal;

import static java.util.stream.Collectors.joining;

import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Queries that have one right answer. They draw on few variables and terms, so their parts often
 * share a variable, repeat a term, or name one that nothing binds.
 */
final class RandomQueries {
  private static final String[] VARIABLES = {"?a", "?a", "?b", "?b", "?c", "?d"};
  private static final String[] NODES = {":n1", ":n2", ":n3", ":g1", ":absent"};
  private static final String[] LITERALS = {"1", "01", "2", "'x'", "'x'^^xsd:token", "'x'@en"};

  private final Random random;
  private int names;

  RandomQueries(long seed) {
    random = new Random(seed);
  }

  String next() {
    String where = group(2);
    String some = variable();
    return switch (random.nextInt(10)) {
      case 0 -> "SELECT DISTINCT %s %s".formatted(some, where);
      case 1 -> "SELECT DISTINCT ?a ?b %s ORDER BY isIRI(?a) isIRI(?b)".formatted(where);
      case 2 -> "SELECT %s %s".formatted(aggregates(), where);
      case 3 -> "SELECT %s %s %s GROUP BY %s".formatted(some, aggregates(), where, some);
      case 4 -> "SELECT %s?a ?b %s %s".formatted(distinct(), where, firstFew("?a ?b"));
      case 5 -> "SELECT * %s %s".formatted(where, values());
      default -> "SELECT * " + where;
    };
  }

  private String group(int depth) {
    return "{ " + several(1, 3, " ", () -> part(depth)) + maybe(" " + filter(depth)) + " }";
  }

  private String part(int depth) {
    return switch (random.nextInt(depth == 0 ? 6 : 15)) {
      case 0, 1, 2, 3 -> triple();
      case 4 -> random.nextBoolean() ? values() : bind();
      case 5 -> "{ %s %s %s }".formatted(variable(), path(), end());
      case 6, 7 -> group(depth - 1) + " UNION " + group(depth - 1);
      case 8, 9, 10 -> "OPTIONAL " + group(depth - 1);
      case 11 -> "MINUS " + group(depth - 1);
      case 12 -> "GRAPH %s %s".formatted(pick("?g", "?g", "?c", ":g1"), group(depth - 1));
      case 13 -> "{ " + subquery(depth - 1) + " }";
      default -> group(depth - 1);
    };
  }

  private String triple() {
    String object = random.nextInt(5) == 0 ? constant() : variable();
    return "%s %s %s .".formatted(end(), pick(":p", ":p", ":q", ":v", "?d"), object);
  }

  private String path() {
    return pick(":p+", ":p*", ":q?", ":p/:q", "^:p", ":p|:q", ":v+", ":p*/:v", "(:p|^:q)*");
  }

  private String end() {
    return random.nextInt(6) == 0 ? pick(NODES) : variable();
  }

  private String values() {
    Supplier<String> value = () -> random.nextInt(4) == 0 ? "UNDEF" : constant();
    return random.nextBoolean()
        ? "VALUES %s { %s }".formatted(variable(), several(1, 4, " ", value))
        : "VALUES (?a ?b) { (%s) }"
            .formatted(several(1, 3, ") (", () -> several(2, 2, " ", value)));
  }

  /** It has a group of its own, since a variable that is in use cannot be bound again. */
  private String bind() {
    String value = pick(constant(), variable(), "?b + 1", "BOUND(?a)");
    return "{ %s BIND(%s AS %s) }".formatted(maybe("?b :v ?d"), value, pick("?a", "?c"));
  }

  private String subquery(int depth) {
    String some = variable();
    return switch (random.nextInt(4)) {
      case 0 -> "SELECT %s %s %s GROUP BY %s".formatted(some, aggregates(), group(depth), some);
      case 1 -> "SELECT %s %s".formatted(aggregates(), group(depth));
      case 2 -> "SELECT %s %s %s".formatted(some, group(depth), firstFew(some));
      default -> "SELECT %s%s %s".formatted(distinct(), some, group(depth));
    };
  }

  /** The order is by every column, so it leaves no choice of rows. */
  private String firstFew(String columns) {
    return "ORDER BY %s LIMIT %d OFFSET %d"
        .formatted(columns, random.nextInt(4), random.nextInt(2));
  }

  private String aggregates() {
    return several(1, 2, " ", () -> "(%s AS ?n%d)".formatted(aggregate(), names++));
  }

  /** The order of a concatenation is open, so only its length is asked for. */
  private String aggregate() {
    return switch (random.nextInt(4)) {
      case 0 -> "COUNT(%s*)".formatted(distinct());
      case 1 -> "STRLEN(GROUP_CONCAT(%s))".formatted(variable());
      case 2 -> "%s(STR(%s))".formatted(pick("MIN", "MAX"), variable());
      default -> "0 + %s(%s%s)".formatted(pick("COUNT", "SUM"), distinct(), variable());
    };
  }

  private String filter(int depth) {
    return depth > 0 && random.nextInt(6) == 0
        ? "FILTER %sEXISTS { %s %s }".formatted(maybe("NOT "), triple(), maybe(filter(0)))
        : "FILTER(%s)".formatted(test(2, variable()));
  }

  private String test(int depth, String favourite) {
    String some = random.nextInt(3) == 0 ? variable() : favourite;
    String other = random.nextInt(4) == 0 ? variable() : constant();
    return switch (random.nextInt(depth == 0 ? 7 : 13)) {
      case 0 -> some + " = " + other;
      case 1 -> other + " = " + some;
      case 2 -> "sameTerm(%s, %s)".formatted(some, other);
      case 3, 4 ->
          "%s IN (%s)".formatted(some, several(0, 4, ", ", () -> pick(pick(NODES), other)));
      case 5 -> "%sBOUND(%s)".formatted(maybe("!"), some);
      case 6 -> pick(some + " != " + other, some + " > 1", some + " NOT IN (" + other + ")");
      case 7 -> "!(%s)".formatted(test(depth - 1, favourite));
      case 8 -> "(%s)".formatted(several(2, 2, " && ", () -> test(depth - 1, favourite)));
      default -> "(%s)".formatted(several(2, 3, " || ", () -> test(depth - 1, favourite)));
    };
  }

  private String variable() {
    return pick(VARIABLES);
  }

  private String constant() {
    return pick(random.nextInt(4) == 0 ? LITERALS : NODES);
  }

  private String distinct() {
    return maybe("DISTINCT ");
  }

  private String maybe(String text) {
    return pick("", text);
  }

  private String pick(String... texts) {
    return texts[random.nextInt(texts.length)];
  }

  private String several(int fewest, int most, String between, Supplier<String> one) {
    return Stream.generate(one).limit(random.nextInt(fewest, most + 1)).collect(joining(between));
  }
}
