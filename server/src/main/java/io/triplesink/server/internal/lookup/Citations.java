package io.triplesink.server.internal.lookup;

import static java.util.Objects.requireNonNull;

import io.triplesink.graph.model.Claim;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.Triple;
import io.triplesink.server.internal.http.Parameters;
import io.triplesink.server.internal.http.Refusal;
import io.triplesink.server.internal.http.Reply;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a reply tells of each triple's claims.
 *
 * @param limit the most sources or claims for one triple
 */
record Citations(boolean sources, boolean claims, int limit) {
  static final List<String> PARAMETERS = List.of("sources", "claims", "sourceLimit");

  private static final int USUAL = 10;
  private static final int MOST = 1000;

  /** A claim may be long, so this many are read at a time, and no more once no reply fits them. */
  private static final int AT_A_TIME = 1000;

  /** Reads those parameters, given the way to get one as text. */
  static Citations of(Function<String, @Nullable String> given) {
    boolean sources = Parameters.flag("sources", given.apply("sources"));
    boolean claims = Parameters.flag("claims", given.apply("claims"));
    if (!sources && !claims && given.apply("sourceLimit") != null) {
      throw Refusal.badRequest("sourceLimit is given, so sources or claims must be true");
    }
    return new Citations(
        sources, claims, Arguments.count("sourceLimit", given.apply("sourceLimit"), USUAL, MOST));
  }

  /** The triples as a reply has them. */
  List<?> add(List<Triple> triples, Sources collection) {
    if (!sources && !claims) {
      return triples;
    }
    List<Map<String, Object>> cited = new ArrayList<>();
    long letters = 0;
    for (int from = 0; from < triples.size(); from = cited.size()) {
      List<Triple> some = triples.subList(from, Math.min(triples.size(), from + AT_A_TIME / limit));
      // One more shows that there are more, and one of them may have no source.
      Map<Triple, List<Claim>> found = read(some, limit + 2, collection);
      for (Triple triple : some) {
        List<Claim> own = requireNonNull(found.get(triple));
        letters += own.stream().limit(limit).mapToLong(this::letters).sum();
        cited.add(fields(triple, own));
      }
      Reply.checkSize(letters);
    }
    return cited;
  }

  /** Properties are held only if they were asked for. */
  private Map<Triple, List<Claim>> read(List<Triple> triples, int most, Sources collection) {
    if (claims) {
      return Arguments.checkedBy(() -> collection.claimsOf(triples, most));
    }
    Map<Triple, List<Claim>> named = new HashMap<>();
    collection
        .of(triples, most)
        .forEach(
            (triple, names) ->
                named.put(triple, names.stream().map(name -> new Claim(triple, name)).toList()));
    return named;
  }

  private long letters(Claim claim) {
    return claim.source().length() + (claims ? claim.properties().toString().length() : 0L);
  }

  private Map<String, Object> fields(Triple triple, List<Claim> own) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("s", triple.s());
    fields.put("p", triple.p());
    fields.put("o", triple.o());
    if (sources) {
      put(
          fields,
          "sources",
          own.stream().map(Claim::source).filter(name -> !name.isEmpty()).toList());
    }
    if (claims) {
      put(
          fields,
          "claims",
          own.stream().map(claim -> new Said(claim.source(), claim.properties().asMap())).toList());
    }
    return fields;
  }

  private void put(Map<String, Object> fields, String name, List<?> all) {
    fields.put(name, List.copyOf(all.subList(0, Math.min(limit, all.size()))));
    if (all.size() > limit) {
      fields.put(name + "Truncated", true);
    }
  }

  record Said(String source, Map<String, Object> properties) {}
}
