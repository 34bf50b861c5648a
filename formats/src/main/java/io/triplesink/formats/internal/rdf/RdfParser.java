package io.triplesink.formats.internal.rdf;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triplesink.formats.internal.record.BoundedReader;
import io.triplesink.formats.internal.record.Utf8;
import io.triplesink.formats.internal.term.Jena;
import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.Format;
import io.triplesink.formats.record.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.function.BiConsumer;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.io.input.UncheckedFilterReader;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.RIOT;
import org.apache.jena.riot.lang.LangNQuads;
import org.apache.jena.riot.lang.LangNTriples;
import org.apache.jena.riot.lang.LangTriG;
import org.apache.jena.riot.lang.LangTurtle;
import org.apache.jena.riot.lang.rdfxml.rrx.ReaderRDFXML_SAX;
import org.apache.jena.riot.system.StreamRDF;
import org.apache.jena.riot.system.StreamRDFBase;
import org.apache.jena.sparql.core.Quad;
import org.jspecify.annotations.Nullable;

/**
 * Parses an RDF syntax strictly, reading nothing but the text. A fault in the text is a {@link
 * BadRecordException}; what the reader or the receiver throws comes out unchanged.
 *
 * <p>The line formats use neither scope nor base: they keep labels and have no relative IRIs.
 */
public record RdfParser(Format format, String scope, @Nullable String base) {
  static {
    Jena.start();
  }

  public void parse(String text, Statements out) {
    String rest = isLines() ? PlainLines.read(text, format == Format.NQUADS, out) : text;
    if (isLines() && rest.isEmpty()) {
      return;
    }
    BiConsumer<StrictProfile, Relay> parser =
        (profile, relay) -> {
          switch (format) {
            case JSONLD -> new JsonLd(profile, relay).parse(rest);
            case RDFXML -> xml(new GuardedXml(new StringReader(rest)), profile, relay);
            default -> tokens(new StringReader(rest), profile, relay);
          }
        };
    Uncheck.run(() -> guarded(out, parser));
  }

  /** Reads UTF-8, or XML in the encoding that it declares. */
  public void parse(InputStream in, Statements out) throws IOException {
    switch (format) {
      case JSONLD -> parse(whole(in), out);
      case RDFXML -> guarded(out, (profile, relay) -> xml(new GuardedXml(in), profile, relay));
      default -> {
        Reader decoded = new InputStreamReader(in, UTF_8.newDecoder());
        // Carries the reader's failure past the parsers, which would call it a syntax error.
        Reader text = UncheckedFilterReader.builder().setReader(decoded).get();
        guarded(out, (profile, relay) -> tokens(text, profile, relay));
      }
    }
  }

  private static String whole(InputStream in) throws IOException {
    byte[] whole = in.readNBytes(Limits.RECORD_BYTES + 1);
    if (whole.length > Limits.RECORD_BYTES) {
      throw new BadRecordException("JSON-LD is read whole, as one record, and " + Limits.TOO_LARGE);
    }
    return Utf8.text("the file", whole);
  }

  private void guarded(Statements out, BiConsumer<StrictProfile, Relay> parser) throws IOException {
    Refusals refusals = new Refusals(out::warn, format != Format.RDFXML);
    StrictProfile profile =
        isLines()
            ? new StrictProfile(new Labels(""), null, refusals)
            : new StrictProfile(new Labels(Labels.suffix(scope)), base, refusals);
    Relay relay = new Relay(profile, out);
    try {
      parser.accept(profile, relay);
    } catch (RuntimeException e) {
      throw relay.failure != null ? relay.failure : refusal(e, profile);
    } catch (StackOverflowError e) {
      // Brackets are counted, but a JSON-LD context can also chain its definitions.
      throw new BadRecordException("definitions are nested too deeply to follow");
    }
  }

  static @Nullable Node graphOf(Quad quad) {
    return quad.isTriple() || quad.isDefaultGraph() ? null : quad.getGraph();
  }

  private boolean isLines() {
    return format == Format.NTRIPLES || format == Format.NQUADS;
  }

  private void tokens(Reader in, StrictProfile profile, StreamRDF out) {
    GuardedTokens tokens =
        new GuardedTokens(new BoundedReader(in), profile.getErrorHandler(), isLines());
    switch (format) {
      case NTRIPLES -> new LangNTriples(tokens, profile, out).parse();
      case NQUADS -> new LangNQuads(tokens, profile, out).parse();
      case TURTLE -> new LangTurtle(tokens, profile, out).parse();
      case TRIG -> new LangTriG(tokens, profile, out).parse();
      default -> throw new AssertionError(format + " has no tokens");
    }
  }

  private void xml(GuardedXml text, StrictProfile profile, StreamRDF out) {
    new ReaderRDFXML_SAX(profile).read(text, base, null, out, RIOT.getContext());
  }

  private static BadRecordException refusal(RuntimeException failure, StrictProfile profile)
      throws IOException {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof BadRecordException refusal) {
        return refusal;
      }
    }
    if (failure instanceof UncheckedIOException unchecked) {
      if (!(unchecked.getCause() instanceof CharacterCodingException)) {
        throw unchecked.getCause();
      }
      return new BadRecordException(
          "the file is not UTF-8, on or after line " + Math.max(1, profile.line()));
    }
    return BadRecordException.at(profile.line(), profile.column(), failure.getMessage());
  }

  /** Remembers the receiver's own failure, which a parser would report as one of the text. */
  private static final class Relay extends StreamRDFBase implements Statements {
    private final StrictProfile profile;
    private final Statements out;
    private @Nullable RuntimeException failure;

    Relay(StrictProfile profile, Statements out) {
      this.profile = profile;
      this.out = out;
    }

    @Override
    public void triple(Triple triple) {
      accept(triple, null, profile.line());
    }

    @Override
    public void quad(Quad quad) {
      accept(quad.asTriple(), graphOf(quad), profile.line());
    }

    @Override
    public void accept(Triple triple, @Nullable Node graph, long line) {
      pass(() -> out.accept(triple, graph, line));
    }

    @Override
    public void reject(String jsonLd, String fault) {
      pass(() -> out.reject(jsonLd, fault));
    }

    @Override
    public void warn(String warning) {
      out.warn(warning);
    }

    private void pass(Runnable delivery) {
      try {
        delivery.run();
      } catch (RuntimeException e) {
        failure = e;
        throw e;
      }
    }
  }
}
