package io.triplesink.server.internal.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.triplesink.formats.codec.Decoder;
import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.Decoded;
import io.triplesink.formats.record.Destination;
import io.triplesink.formats.record.Format;
import io.triplesink.formats.record.GivenSource;
import io.triplesink.formats.record.Origin;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.text.Printable;
import io.triplesink.server.internal.http.Call;
import io.triplesink.server.internal.http.Refusal;
import io.triplesink.server.internal.http.Reply;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http.MultiPart;
import org.eclipse.jetty.http.MultiPartConfig;
import org.eclipse.jetty.http.MultiPartFormData;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.util.Attributes;

/** What a request's body asks for. It is all checked before any of it is stored. */
final class Body {
  private static final Decoder DECODER = new Decoder(new Settings(Map.of()), false);
  private static final String TYPES =
      Arrays.stream(Format.values()).map(Format::contentType).collect(joining(", "));
  private static final int MOST_PARTS = 100;

  private final Call call;
  private final GivenSource source;
  private final Destination destination;
  private final List<Change.Edit> edits = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();
  private final Set<String> warnings = new LinkedHashSet<>();

  record Stored(long inserts, long removals, long replacements, Set<String> warnings) {}

  private Body(Call call, KnowledgeGraph graph, GivenSource source) {
    this.call = call;
    this.source = source;
    this.destination = Destination.of(graph.changes(), Futures::await);
  }

  /**
   * Refuses it if any of it is bad.
   *
   * @param scope documents have the same blank nodes only if they have the same scope
   * @param sharesLabels whether a format that keeps its labels, as N-Triples does, is exempt from
   *     that
   */
  static Body read(
      Call call, KnowledgeGraph graph, GivenSource source, String scope, boolean sharesLabels) {
    Body body = new Body(call, graph, source);
    List<Map.Entry<String, String>> parts = parts(call);
    for (int i = 0; i < parts.size(); i++) {
      body.add(parts.get(i).getValue(), parts.get(i).getKey(), i + " " + scope, sharesLabels);
    }
    if (!body.problems.isEmpty()) {
      throw Refusal.badRequest("nothing was stored: " + String.join("; ", body.problems));
    }
    return body;
  }

  /** Each record with its content type. A form has one for each of its files. */
  private static List<Map.Entry<String, String>> parts(Call call) {
    if (!call.contentType().equals("multipart/form-data")) {
      return List.of(Map.entry(call.typeHeader(), call.body()));
    }
    byte[] bytes = call.body().getBytes(UTF_8);
    MultiPartConfig inMemory =
        new MultiPartConfig.Builder().maxParts(MOST_PARTS).maxMemoryPartSize(-1).build();
    try (MultiPartFormData.Parts form =
        MultiPartFormData.getParts(
            Content.Source.from(ByteBuffer.wrap(bytes)),
            new Attributes.Mapped(),
            call.typeHeader(),
            inMemory)) {
      List<Map.Entry<String, String>> parts = new ArrayList<>();
      form.forEach(part -> parts.add(Map.entry(typeOf(part), part.getContentAsString(UTF_8))));
      if (parts.isEmpty()) {
        throw new IllegalArgumentException("it has no part");
      }
      return parts;
    } catch (RuntimeException e) {
      throw Refusal.badRequest("the body is not a form of 1 to " + MOST_PARTS + " files");
    }
  }

  private static String typeOf(MultiPart.Part part) {
    String given = requireNonNullElse(part.getHeaders().get(HttpHeader.CONTENT_TYPE), "");
    return Format.ofContentType(given).isPresent()
        ? given
        : Format.ofFileName(requireNonNullElse(part.getFileName(), ""))
            .map(Format::contentType)
            .orElse(given);
  }

  private void add(String text, String given, String scope, boolean sharesLabels) {
    Format format =
        Format.ofContentType(given)
            .orElseThrow(
                () ->
                    new Refusal(
                        HttpStatus.UNSUPPORTED_MEDIA_TYPE_415,
                        "Content-Type must be one of " + TYPES));
    String type = format.keepsLabels() && !sharesLabels ? Decoder.scoped(given, scope) : given;
    Origin origin = new Origin(call::collection, scope, null, source, destination);
    try {
      Decoded decoded = DECODER.decode(text, type, origin);
      problems.addAll(decoded.problems());
      warnings.addAll(decoded.warnings());
      if (!decoded.leftOut().isEmpty()) {
        warnings.add(Decoded.leftOut(decoded.leftOut()));
      }
      decoded.entries().forEach(entry -> edits.add(checked((Change.Edit) entry.change())));
    } catch (BadRecordException e) {
      problems.add(String.valueOf(e.getMessage()));
    }
  }

  private Change.Edit checked(Change.Edit edit) {
    if (!edit.collection().equals(call.collection())) {
      throw Refusal.badRequest(
          "nothing was stored: the body names the collection "
              + Printable.quoted(edit.collection())
              + ", which is not that of the path");
    }
    return edit;
  }

  List<Change.Edit> edits() {
    return edits;
  }

  Reply stored() {
    return Reply.json(
        new Stored(
            count(Change.Insert.class),
            count(Change.Removal.class),
            count(Change.Retraction.class),
            warnings));
  }

  private long count(Class<?> kind) {
    return edits.stream().filter(kind::isInstance).count();
  }
}
