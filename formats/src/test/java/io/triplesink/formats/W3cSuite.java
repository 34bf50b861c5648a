package io.triplesink.formats;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.triplesink.formats.record.Format;
import io.triplesink.graph.model.Triple;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.GraphMemFactory;
import org.apache.jena.rdf.model.Model;
import org.apache.jena.rdf.model.RDFNode;
import org.apache.jena.rdf.model.Resource;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.RDFParserBuilder;
import org.apache.jena.vocabulary.RDF;

/** The W3C tests of N-Triples, N-Quads and Turtle, as their manifests list them. */
public final class W3cSuite {
  private static final String FOLDER = "w3c-rdf-tests/";
  private static final String SITE = "https://w3c.github.io/rdf-tests/";
  private static final String MF = "http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#";

  private W3cSuite() {}

  /** What a manifest expects. */
  public enum Kind {
    POSITIVE,
    NEGATIVE,
    EVALUATION
  }

  /** One test. {@code result} is the N-Triples of an evaluation test, and otherwise empty. */
  public record Case(String base, Kind kind, byte[] input, byte[] result) {
    public String name() {
      return base.substring((SITE + "rdf/").length());
    }

    public Format format() {
      return Format.ofFileName(base).orElseThrow();
    }

    /** Whether these cells decode to the expected graph, up to the labels of blank nodes. */
    public boolean isMetBy(Iterable<Triple> stored) {
      Graph graph = GraphMemFactory.createDefaultGraphSameTerm();
      stored.forEach(t -> graph.add(Cells.decode(t.s()), Cells.decode(t.p()), Cells.decode(t.o())));
      return parser(result, Lang.NTRIPLES).toGraph().isIsomorphicWith(graph);
    }

    @Override
    public String toString() {
      return name();
    }
  }

  /** A file of the shared test data. The calling test is skipped where it is absent. */
  public static Path data(String name) {
    Path file = Path.of(System.getProperty("triplesink.home"), "../shared/data", name);
    assumeTrue(Files.exists(file), () -> file + " is absent");
    return file;
  }

  /** Every test. The calling test is skipped where the suites are absent. */
  public static List<Case> cases() throws IOException {
    Map<String, byte[]> files = unpack(data("w3c/w3c-rdf-tests.tar.gz"));
    List<Case> cases = new ArrayList<>();
    for (String url : files.keySet().stream().sorted().toList()) {
      if (url.endsWith("/manifest.ttl")) {
        Model manifest = parser(files.get(url), Lang.TURTLE).base(url).toModel();
        for (var list :
            manifest
                .listStatements(null, manifest.getProperty(MF, "entries"), (RDFNode) null)
                .toList()) {
          list.getList().iterator().forEach(test -> cases.add(read(test.asResource(), files)));
        }
      }
    }
    return cases;
  }

  private static Case read(Resource test, Map<String, byte[]> files) {
    String type = test.getPropertyResourceValue(RDF.type).getLocalName();
    String action = link(test, "action");
    if (type.contains("Negative") || type.contains("Positive")) {
      Kind kind = type.contains("Negative") ? Kind.NEGATIVE : Kind.POSITIVE;
      return new Case(action, kind, files.get(action), new byte[0]);
    }
    return new Case(action, Kind.EVALUATION, files.get(action), files.get(link(test, "result")));
  }

  private static String link(Resource test, String property) {
    return test.getPropertyResourceValue(test.getModel().getProperty(MF, property)).getURI();
  }

  private static RDFParserBuilder parser(byte[] text, Lang lang) {
    return RDFParser.source(new ByteArrayInputStream(text)).lang(lang);
  }

  /** The files of an archive, by their addresses on the web. */
  public static Map<String, byte[]> unpack(Path archive) throws IOException {
    Map<String, byte[]> files = new HashMap<>();
    try (var tar = new TarArchiveInputStream(new GZIPInputStream(Files.newInputStream(archive)))) {
      for (var entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        files.put(entry.getName().replace(FOLDER, SITE), tar.readAllBytes());
      }
    }
    return files;
  }
}
