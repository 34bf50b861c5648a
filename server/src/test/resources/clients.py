"""Asks an open endpoint, and one that needs a token, in each way that the two libraries can."""
import itertools
import sys
import unittest

import SPARQLWrapper as sw
from rdflib import ConjunctiveGraph, Dataset, Graph, Literal, Namespace, RDFS
from rdflib.plugins.stores.sparqlstore import SPARQLStore

OPEN, GUARDED = sys.argv[1:3]
EX = Namespace("http://ex.org/")
EATS = (EX.otter, EX.eats, EX.clam)
NAME = (EX.otter, RDFS.label, Literal("loutre é", lang="fr"))
SELECT = "SELECT ?o { ?s ?p ?o }"
CONSTRUCT = "CONSTRUCT WHERE { ?s ?p ?o }"


def ask(query, form, endpoint=OPEN, prepare=lambda client: None):
    client = sw.SPARQLWrapper(endpoint, returnFormat=form)
    client.setQuery(query)
    prepare(client)
    return client.queryAndConvert()


class Wrapper(unittest.TestCase):
    def test_methods(self):
        for method, encoding in itertools.product([sw.GET, sw.POST], [sw.URLENCODED, sw.POSTDIRECTLY]):
            with self.subTest(method=method, encoding=encoding):
                def prepare(client):
                    client.setMethod(method)
                    client.setRequestMethod(encoding)
                    client.addParameter("default-graph-uri", str(EX.g2))
                rows = ask(SELECT, sw.JSON, prepare=prepare)["results"]["bindings"]
                self.assertEqual([row["o"]["value"] for row in rows], ["loutre é"])

    def test_tables(self):
        self.assertEqual(len(ask(SELECT, sw.XML).getElementsByTagName("result")), 2)
        self.assertTrue(ask("ASK { ?s ?p ?o }", sw.JSON)["boolean"])
        for form in [sw.CSV, sw.TSV]:
            self.assertIn("loutre é", ask(SELECT, form).decode())

    def test_graphs(self):
        for query, form in itertools.product([CONSTRUCT, f"DESCRIBE <{EX.otter}>"], [sw.XML, sw.RDFXML, sw.TURTLE, sw.N3, sw.JSONLD]):
            with self.subTest(query=query, form=form):
                if form == sw.JSONLD and sw.JSONLD not in sw.Wrapper._allowedFormats:
                    continue
                found = ask(query, form)
                graph = Graph().parse(data=found, format="turtle") if isinstance(found, bytes) else found
                self.assertEqual(set(graph.triples((None, None, None))), {EATS, NAME})

    def test_token(self):
        self.assertTrue(ask("ASK {}", sw.JSON, GUARDED, lambda client: client.setCredentials("any", "s3cret"))["boolean"])
        self.assertRaises(sw.SPARQLExceptions.Unauthorized, ask, "ASK {}", sw.JSON, GUARDED)

    def test_syntax_error(self):
        self.assertRaisesRegex(sw.SPARQLExceptions.QueryBadFormed, "line 1", ask, "SELECT * { ?s }", sw.JSON)


class Rdflib(unittest.TestCase):
    def test_formats_and_methods(self):
        for form, method in itertools.product(["xml", "json"], ["GET", "POST", "POST_FORM"]):
            with self.subTest(form=form, method=method):
                graph = Graph(SPARQLStore(OPEN, returnFormat=form, method=method))
                self.assertEqual({row.o for row in graph.query(SELECT)}, {EATS[2], NAME[2]})

    def test_graph(self):
        graph = Graph("SPARQLStore")
        graph.open(OPEN)
        self.assertEqual(set(graph), {EATS, NAME})
        self.assertEqual(len(graph), 2)
        self.assertIn(NAME, graph)
        self.assertEqual(set(graph.query(CONSTRUCT)), {EATS, NAME})
        self.assertEqual([row.o for row in graph.query(SELECT, initBindings={"p": EX.eats})], [EX.clam])

    def test_named_graphs(self):
        self.assertEqual(set(Graph(SPARQLStore(OPEN), identifier=EX.g1)), {EATS})
        whole = ConjunctiveGraph(SPARQLStore(OPEN))
        self.assertEqual({graph.identifier for graph in whole.contexts()}, {EX.g1, EX.g2})
        self.assertEqual([graph.identifier for graph in whole.contexts(EATS)], [EX.g1])
        self.assertEqual(len(whole), 2)

    def test_dataset(self):
        dataset = Dataset(SPARQLStore(OPEN))
        self.assertEqual(len(dataset.query(SELECT)), 2)
        self.assertEqual(set(dataset.triples((None, None, None))), {EATS, NAME})

    def test_service(self):
        rows = Graph().query("SELECT ?o { SERVICE <%s> { ?s ?p ?o } }" % OPEN)
        self.assertEqual({row.o for row in rows}, {EATS[2], NAME[2]})

    def test_phrases(self):
        graph = Graph(SPARQLStore(OPEN.replace("clients", "coast") + "?phrases=iri"))
        cell = Namespace("urn:triplesink:cell:")
        self.assertEqual(len(set(graph)), 4)
        self.assertEqual(list(graph.objects(cell.orca, cell.eats)), [cell["sea%20otter"]])
        self.assertEqual(set(graph.query(CONSTRUCT)), set(graph))

    def test_description(self):
        self.assertIn("UnionDefaultGraph", Graph().parse(OPEN).serialize(format="nt"))

    def test_token(self):
        self.assertEqual(len(Graph(SPARQLStore(GUARDED, auth=("any", "s3cret"))).query(SELECT)), 2)


unittest.main(argv=sys.argv[:1])
