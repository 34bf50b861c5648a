package io.triplesink.graph.settings;

import static java.util.Objects.requireNonNullElse;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.DefaultConsistencyLevel;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the values of settings. Each method says what it expected if it cannot. */
public final class Parsers {
  private static final Pattern ADDRESS =
      Pattern.compile("(?:\\[([\\p{XDigit}:.]+)]|([\\w.-]+))(?::(\\d{1,5}))?");
  private static final Pattern REPLICATION_ENTRY =
      Pattern.compile("\\s*['\"]?([\\w.-]+)['\"]?\\s*[:=]\\s*['\"]?([\\w.]+)['\"]?\\s*");
  private static final int CQL_PORT = 9042;

  private Parsers() {}

  public static Function<String, Integer> integer(int least, int most) {
    return text -> {
      boolean valid =
          text.matches("\\d{1,10}")
              && Long.parseLong(text) >= least
              && Long.parseLong(text) <= most;
      expect(valid, "a whole number from " + least + " to " + most);
      return Integer.valueOf(text);
    };
  }

  public static Boolean bool(String text) {
    expect(text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"), "true or false");
    return Boolean.valueOf(text);
  }

  /** One of an enum's constants, in any letter case. */
  public static <E extends Enum<E>> Function<String, E> oneOf(Class<E> type) {
    List<String> names =
        Stream.of(type.getEnumConstants()).map(c -> c.name().toLowerCase(Locale.ROOT)).toList();
    return text -> {
      expect(names.contains(text.toLowerCase(Locale.ROOT)), "one of " + String.join(", ", names));
      return Enum.valueOf(type, text.toUpperCase(Locale.ROOT));
    };
  }

  /** A keyspace's name, in lower case as CQL reads it. */
  public static String keyspace(String text) {
    expect(text.matches("\\w{1,48}"), "1 to 48 ASCII letters, digits or underscores");
    String name = text.toLowerCase(Locale.ROOT);
    expect(!isSystemKeyspace(name), "a keyspace that is not one of Cassandra's own");
    return name;
  }

  public static boolean isSystemKeyspace(String name) {
    return name.equals("system") || name.startsWith("system_");
  }

  /** The parts of a comma-separated list. */
  public static List<String> list(String text) {
    return Stream.of(text.split(",")).map(String::strip).filter(s -> !s.isEmpty()).toList();
  }

  static ConsistencyLevel consistency(String text) {
    String name = text.toUpperCase(Locale.ROOT);
    expect(
        Set.of("LOCAL_QUORUM", "QUORUM", "EACH_QUORUM", "ALL").contains(name),
        "LOCAL_QUORUM, QUORUM, EACH_QUORUM or ALL, since with a weaker level a write could miss a"
            + " deletion");
    return DefaultConsistencyLevel.valueOf(name);
  }

  /** Left unresolved, so that each new connection looks the name up again. */
  static List<InetSocketAddress> addresses(String text) {
    String expected = "host or host:port, separated by commas";
    List<InetSocketAddress> addresses = new ArrayList<>();
    for (String part : list(text)) {
      Matcher address = ADDRESS.matcher(part);
      expect(address.matches(), expected);
      addresses.add(
          InetSocketAddress.createUnresolved(
              requireNonNullElse(address.group(1), address.group(2)),
              address.group(3) == null ? CQL_PORT : Integer.parseInt(address.group(3))));
    }
    expect(!addresses.isEmpty(), expected);
    return addresses;
  }

  /** A replication map whose keys and values hold nothing that CQL would have to escape. */
  static Map<String, String> replication(String text) {
    Map<String, String> options = new LinkedHashMap<>();
    if (text.matches("[1-9]\\d?")) {
      options.put("replication_factor", text);
    } else {
      for (String part : list(text.replaceAll("^\\{|}$", ""))) {
        Matcher entry = REPLICATION_ENTRY.matcher(part);
        expect(entry.matches(), "a number of replicas, or a map such as {'dc1': 3, 'dc2': 3}");
        options.put(entry.group(1), entry.group(2));
      }
    }
    return options;
  }

  public static void expect(boolean valid, String expected) {
    if (!valid) {
      throw new IllegalArgumentException("expected " + expected);
    }
  }
}
