package io.triplesink.server.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triplesink.formats.W3cSuite;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.jena.rdf.model.RDFList;
import org.apache.jena.rdf.model.RDFNode;
import org.apache.jena.rdf.model.Resource;
import org.apache.jena.rdf.model.Statement;
import org.apache.jena.riot.RDFLanguages;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.RDFParserBuilder;
import org.apache.jena.vocabulary.RDF;

/** The W3C's SPARQL 1.1 suites, as their manifests list them. */
final class W3cManifests {
  static final String MF = "http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#";

  private final Map<String, byte[]> files;

  /** The calling test is skipped where the suites are absent. */
  W3cManifests() throws IOException {
    files = W3cSuite.unpack(W3cSuite.data("w3c/w3c-sparql11-tests.tar.gz"));
  }

  /** The tests whose type's name ends so. */
  List<Resource> tests(String typeEnding) {
    return tests("/manifest.ttl", typeEnding);
  }

  /** The same in the manifests of another name. */
  List<Resource> tests(String manifest, String typeEnding) {
    return files.keySet().stream()
        .filter(url -> url.endsWith(manifest))
        .sorted()
        .map(url -> parser(url).toModel())
        .flatMap(
            model ->
                model.listObjectsOfProperty(model.getProperty(MF, "entries")).toList().stream())
        .flatMap(list -> items(list.asResource()).stream())
        .filter(test -> test.getPropertyResourceValue(RDF.type).getURI().endsWith(typeEnding))
        .toList();
  }

  /** Such as {@code negation/subset-01}. */
  static String name(Resource test) {
    return test.getURI().replaceFirst(".*/([^/]+)/manifest[^#]*#", "$1/");
  }

  static List<Resource> all(Resource subject, String property) {
    return subject
        .listProperties(subject.getModel().getProperty(property))
        .mapWith(Statement::getResource)
        .toList();
  }

  static Resource one(Resource subject, String property) {
    return subject.getRequiredProperty(subject.getModel().getProperty(property)).getResource();
  }

  static Optional<String> text(Resource subject, String property) {
    return Optional.ofNullable(subject.getProperty(subject.getModel().getProperty(property)))
        .map(Statement::getString);
  }

  static List<Resource> items(Resource list) {
    return list.as(RDFList.class).mapWith(RDFNode::asResource).toList();
  }

  String content(Resource file) {
    return new String(files.get(file.getURI()), UTF_8);
  }

  RDFParserBuilder parser(String url) {
    return RDFParser.source(new ByteArrayInputStream(files.get(url)))
        .lang(RDFLanguages.filenameToLang(url))
        .base(url);
  }
}
