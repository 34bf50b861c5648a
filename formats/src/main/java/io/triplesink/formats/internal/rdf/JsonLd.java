package io.triplesink.formats.internal.rdf;

import static java.util.Objects.requireNonNullElse;

import com.apicatalog.jsonld.JsonLdError;
import com.apicatalog.jsonld.JsonLdOptions;
import com.apicatalog.jsonld.document.JsonDocument;
import com.apicatalog.jsonld.json.JsonProvider;
import com.apicatalog.jsonld.processor.ExpansionProcessor;
import com.apicatalog.jsonld.processor.ToRdfProcessor;
import com.apicatalog.jsonld.uri.UriValidationPolicy;
import com.apicatalog.rdf.api.RdfQuadConsumer;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triplesink.formats.internal.json.Json;
import io.triplesink.formats.internal.term.Literals;
import io.triplesink.formats.record.BadRecordException;
import io.triplesink.graph.text.Printable;
import jakarta.json.JsonArray;
import jakarta.json.JsonArrayBuilder;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonString;
import jakarta.json.JsonStructure;
import jakarta.json.JsonValue;
import java.io.StringReader;
import java.net.URI;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.jspecify.annotations.Nullable;

/** Parses JSON-LD without fetching anything, and without changing or dropping a term unsaid. */
final class JsonLd implements RdfQuadConsumer {
  private static final Pattern LOCALE = Pattern.compile("\"([A-Za-z]{2,3}_\\w{2,16})\"");

  private final StrictProfile profile;
  private final Statements out;

  /** The library drops a value whose tag it dislikes, so it sees stand-ins for them all. */
  private final Map<String, String> standIns = new HashMap<>();

  private final Map<String, String> tags = new HashMap<>();

  /** Tags such as {@code fr_FR} by their lower case, to be reported as they were written. */
  private final Map<String, String> locales = new HashMap<>();

  private long triples;

  JsonLd(StrictProfile profile, Statements out) {
    this.profile = profile;
    this.out = out;
  }

  void parse(String text) {
    String document = Json.document(text);
    LOCALE
        .matcher(document)
        .results()
        .forEach(it -> locales.put(it.group(1).toLowerCase(Locale.ROOT), it.group(1)));
    Set<String> warnings = new LinkedHashSet<>();
    try {
      JsonLdWarnings.during(() -> emit(expand(document)), warnings::add);
    } catch (JsonLdError e) {
      Throwable cause = ExceptionUtils.getRootCause(e);
      throw cause instanceof BadRecordException refusal
          ? refusal
          : BadRecordException.at(0, 0, Masks.unmask(String.valueOf(cause.getMessage())));
    }
    // JSON-LD ignores the fields that its context lacks, which may be all of them.
    if (triples == 0 && !document.equals("[]") && !document.contains("\"@graph\":[]")) {
      throw new BadRecordException("the JSON-LD states no triple: does @context map its fields?");
    }
    warnings.forEach(warning -> out.warn(Masks.unmask(warning)));
  }

  private JsonArray expand(String document) throws JsonLdError {
    JsonDocument written = JsonDocument.of(new StringReader(document));
    String base = profile.getBaseURI();
    JsonLdOptions options = options();
    if (base == null && !document.contains("\"@base\"")) {
      return ExpansionProcessor.expand(written, options, false);
    }
    options.setBase(base == null ? null : URI.create(Masks.mask(base)));
    JsonValue masked = mapStrings(written.getJsonContent().orElseThrow(), Masks::mask);
    JsonArray expanded =
        ExpansionProcessor.expand(JsonDocument.of((JsonStructure) masked), options, false);
    return mapStrings(expanded, Masks::unmask).asJsonArray();
  }

  private void emit(JsonArray expanded) throws JsonLdError {
    ToRdfProcessor.toRdf(this, withStandIns(expanded).asJsonArray(), options());
  }

  @Override
  public RdfQuadConsumer quad(
      String s,
      String p,
      String o,
      @Nullable String datatype,
      @Nullable String standIn,
      @Nullable String direction,
      @Nullable String graph) {
    triples++;
    Node name = graph == null ? null : resource(graph);
    Node object;
    if (standIn != null || direction != null) {
      String tag = tags.getOrDefault(standIn, "");
      try {
        object = Literals.tagged(o, direction == null ? tag : tag + "--" + direction);
      } catch (IllegalArgumentException e) {
        out.reject(
            alone(s, p, o, tag, direction, graph),
            "cannot be stored: " + e.getMessage() + ", in the value " + Printable.quoted(o));
        return this;
      }
    } else {
      object = datatype == null ? resource(o) : Literals.typed(o, resource(datatype).getURI());
    }
    out.accept(Triple.create(resource(s), resource(p), object), name, 0);
    return this;
  }

  private Node resource(String name) {
    return RdfQuadConsumer.isBlank(name)
        ? profile.getFactorRDF().createBlankNode(name.substring(2))
        : profile.createURI(name, 0, 0);
  }

  private static String alone(
      String s,
      String p,
      String o,
      String tag,
      @Nullable String direction,
      @Nullable String graph) {
    ObjectNode node = JsonNodeFactory.instance.objectNode().put("@id", s);
    ObjectNode value = node.putObject(p).put("@value", o).put("@language", tag);
    if (direction != null) {
      value.put("@direction", direction);
    }
    return (graph == null ? node : node.objectNode().put("@id", graph).set("@graph", node))
        .toString();
  }

  private JsonValue withStandIns(JsonValue value) {
    if (!(value instanceof JsonObject object) || !object.containsKey("@value")) {
      return mapChildren(value, name -> name, this::withStandIns);
    }
    if (!(object.get("@language") instanceof JsonString language)) {
      return value;
    }
    String tag = language.getString();
    String standIn = standIns.computeIfAbsent(tag, any -> "x-" + tags.size());
    tags.put(standIn, requireNonNullElse(locales.get(tag), tag));
    return JsonProvider.instance().createObjectBuilder(object).add("@language", standIn).build();
  }

  private static JsonValue mapStrings(JsonValue value, UnaryOperator<String> change) {
    return value instanceof JsonString text
        ? JsonProvider.instance().createValue(change.apply(text.getString()))
        : mapChildren(value, change, child -> mapStrings(child, change));
  }

  private static JsonValue mapChildren(
      JsonValue value, UnaryOperator<String> names, UnaryOperator<JsonValue> children) {
    if (value instanceof JsonObject object) {
      JsonObjectBuilder copy = JsonProvider.instance().createObjectBuilder();
      object.forEach((name, child) -> copy.add(names.apply(name), children.apply(child)));
      return copy.build();
    }
    if (value instanceof JsonArray array) {
      JsonArrayBuilder copy = JsonProvider.instance().createArrayBuilder();
      array.forEach(child -> copy.add(children.apply(child)));
      return copy.build();
    }
    return value;
  }

  private static JsonLdOptions options() {
    JsonLdOptions options =
        new JsonLdOptions(
            (url, ignored) -> {
              throw new BadRecordException(
                  "the remote context "
                      + Printable.quoted(Masks.unmask(url.toString()))
                      + " is never fetched: put it inline");
            });
    // Validation would drop a triple with a bad IRI silently. The profile refuses it instead.
    options.setUriValidation(UriValidationPolicy.None);
    options.setUndefinedTermsPolicy(JsonLdOptions.ProcessingPolicy.Warn);
    options.setProduceGeneralizedRdf(false);
    options.setRdfDirection(JsonLdOptions.RdfDirection.I18N_DATATYPE);
    return options;
  }
}
