package io.triplesink.graph;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.CqlSession;
import io.triplesink.graph.admin.Admin;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.change.ChangeWriter;
import io.triplesink.graph.change.Keys;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.graph.Cluster;
import io.triplesink.graph.internal.graph.Store;
import io.triplesink.graph.internal.query.Reader;
import io.triplesink.graph.internal.query.retrieve.Retriever;
import io.triplesink.graph.internal.query.traverse.Traversal;
import io.triplesink.graph.internal.toolkit.cql.Sessions;
import io.triplesink.graph.model.CollectionInfo;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.Match;
import io.triplesink.graph.model.Neighbourhood;
import io.triplesink.graph.model.NeighbourhoodFilter;
import io.triplesink.graph.model.NeighbourhoodQuery;
import io.triplesink.graph.model.Page;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.Retrieval;
import io.triplesink.graph.model.Room;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.Stats;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.model.Verification;
import io.triplesink.graph.model.View;
import io.triplesink.graph.settings.StoreSettings;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The triples of one keyspace, in collections. It is thread-safe: open one and share it.
 *
 * <p>Reading creates nothing; the first write creates the schema. A wrong argument throws {@link
 * IllegalArgumentException}, and anything else that goes wrong a {@link GraphException}. A write or
 * deletion that fails may be half done: call it again, or run {@link #verify} with a repair.
 */
public final class KnowledgeGraph implements AutoCloseable {
  private static final int ALL_LIMIT = 50;
  private static final int LIMIT = 10;
  private static final int RETRIEVED = 30;

  private final Cluster cluster;
  private final Store store;
  private final Reader reader;
  private final Runnable onClose;

  private KnowledgeGraph(Cluster cluster, Store store, Reader reader, Runnable onClose) {
    this.cluster = cluster;
    this.store = store;
    this.reader = reader;
    this.onClose = onClose;
  }

  /** Connects to Cassandra. */
  public static KnowledgeGraph connect(GraphSettings settings) {
    CqlSession session = Sessions.open(settings.settings);
    return open(session, settings, () -> session.forceCloseAsync().toCompletableFuture().join());
  }

  /** Uses a session, which stays the caller's to close. */
  public static KnowledgeGraph over(CqlSession session, GraphSettings settings) {
    return open(session, settings, () -> {});
  }

  private static KnowledgeGraph open(CqlSession session, GraphSettings given, Runnable onClose) {
    Cluster cluster = new Cluster(session, given.settings, given.listener);
    Store store = cluster.store(given.settings.get(StoreSettings.KEYSPACE));
    return new KnowledgeGraph(cluster, store, store.reader().corrected(), onClose);
  }

  /** The name of its keyspace. */
  public String keyspace() {
    return store.keyspace().name();
  }

  /** The cluster's keyspaces that have a graph's tables, in order of name. */
  public List<String> keyspaces() {
    return cluster.keyspaces();
  }

  /**
   * The graph of another keyspace, with these settings, this session and any view. It needs no
   * closing, and works until this one is closed.
   */
  public KnowledgeGraph inKeyspace(String keyspace) {
    Store other = cluster.store(keyspace);
    Reader same = other.reader().corrected().through(view(), reader.view().isClosed());
    return new KnowledgeGraph(cluster, other, same, () -> {});
  }

  /**
   * This graph as a view shows it. Every read of the result answers as if only the view's claims
   * were stored. Unless the view shows all, a write throws {@link IllegalStateException}.
   *
   * <p>It shares this graph's session. Closing it is optional, and stops its reads that are still
   * passing hidden claims.
   */
  public KnowledgeGraph through(View view) {
    AtomicBoolean closed = new AtomicBoolean();
    return new KnowledgeGraph(
        cluster, store, reader.through(view, closed::get), () -> closed.set(true));
  }

  /** What this graph shows. */
  public View view() {
    return reader.view().view();
  }

  /** Creates the keyspace and tables that are missing, and checks the keys of the others. */
  public void createSchema() {
    writable().prepare();
  }

  /** Adds a triple to all its tables at once. For many, {@link #insertAll} is far faster. */
  public void insert(String collection, String s, String p, String o) {
    writable().insert(new Change.Insert(collection, new Triple(s, p, o)));
  }

  /**
   * Adds any number of triples, in bounded memory. If one is refused, those before it are stored
   * and the exception gives its position.
   */
  public void insertAll(String collection, Iterable<Triple> triples) {
    sources(collection).insertAll("", triples);
  }

  /** Removes a triple, if it is there, whoever asserts it. */
  public void remove(String collection, String s, String p, String o) {
    sources(collection).remove("", new Triple(s, p, o));
  }

  /**
   * Who asserts a collection's triples, and the way to replace or retract what one of them does.
   */
  public Sources sources(String collection) {
    return store.sources(reader, collection);
  }

  /** Deletes all that a collection held when the call began. An unknown collection is no error. */
  public void deleteCollection(String collection) {
    writable().deleteNow(collection, rows -> {});
  }

  /** The collections, in order of name. */
  public List<CollectionInfo> collections() {
    return reader.collections();
  }

  /** Up to 50 triples of a collection. */
  public List<Triple> getAll(String collection) {
    return getAll(collection, ALL_LIMIT);
  }

  /** Up to {@code limit} triples of a collection. */
  public List<Triple> getAll(String collection, int limit) {
    return get(collection, TriplePattern.ANY, limit);
  }

  /** Up to 10 triples with this subject. */
  public List<Triple> getS(String collection, String s) {
    return getS(collection, s, LIMIT);
  }

  /** Up to {@code limit} triples with this subject. */
  public List<Triple> getS(String collection, String s, int limit) {
    return get(collection, new TriplePattern(requireNonNull(s), null, null), limit);
  }

  /** Up to 10 triples with this predicate. */
  public List<Triple> getP(String collection, String p) {
    return getP(collection, p, LIMIT);
  }

  /** Up to {@code limit} triples with this predicate. */
  public List<Triple> getP(String collection, String p, int limit) {
    return get(collection, new TriplePattern(null, requireNonNull(p), null), limit);
  }

  /** Up to 10 triples with this object. */
  public List<Triple> getO(String collection, String o) {
    return getO(collection, o, LIMIT);
  }

  /** Up to {@code limit} triples with this object. */
  public List<Triple> getO(String collection, String o, int limit) {
    return get(collection, new TriplePattern(null, null, requireNonNull(o)), limit);
  }

  /** Up to 10 triples with this subject and predicate. */
  public List<Triple> getSp(String collection, String s, String p) {
    return getSp(collection, s, p, LIMIT);
  }

  /** Up to {@code limit} triples with this subject and predicate. */
  public List<Triple> getSp(String collection, String s, String p, int limit) {
    return get(collection, new TriplePattern(requireNonNull(s), requireNonNull(p), null), limit);
  }

  /** Up to 10 triples with this predicate and object. */
  public List<Triple> getPo(String collection, String p, String o) {
    return getPo(collection, p, o, LIMIT);
  }

  /** Up to {@code limit} triples with this predicate and object. */
  public List<Triple> getPo(String collection, String p, String o, int limit) {
    return get(collection, new TriplePattern(null, requireNonNull(p), requireNonNull(o)), limit);
  }

  /** Up to 10 triples with this object and subject. */
  public List<Triple> getOs(String collection, String o, String s) {
    return getOs(collection, o, s, LIMIT);
  }

  /** Up to {@code limit} triples with this object and subject. */
  public List<Triple> getOs(String collection, String o, String s, int limit) {
    return get(collection, new TriplePattern(requireNonNull(s), null, requireNonNull(o)), limit);
  }

  /** The triple if it is there, and otherwise nothing. */
  public List<Triple> getSpo(String collection, String s, String p, String o) {
    return getSpo(collection, s, p, o, LIMIT);
  }

  /** The same, with a limit as the other lookups take. */
  public List<Triple> getSpo(String collection, String s, String p, String o, int limit) {
    var pattern = new TriplePattern(requireNonNull(s), requireNonNull(p), requireNonNull(o));
    return get(collection, pattern, limit);
  }

  /** Every match, in no promised order. They are read a few pages ahead of their use. */
  public Stream<Triple> find(String collection, TriplePattern pattern) {
    return reader.stream(collection, pattern);
  }

  /** Every match that follows a page of {@link #findPage}, given its cursor. */
  public Stream<Triple> findAfter(String collection, TriplePattern pattern, String cursor) {
    return reader.stream(collection, pattern, requireNonNull(cursor));
  }

  /**
   * One page of matches.
   *
   * @param size the most triples in the page, up to 10,000
   * @param cursor null for the first page, and then the cursor of the page before
   */
  public Page findPage(
      String collection, TriplePattern pattern, int size, @Nullable String cursor) {
    return Futures.await(findPageAsync(collection, pattern, size, cursor));
  }

  /** {@link #findPage} without waiting. Dependent actions may run on the driver's threads. */
  public CompletableFuture<Page> findPageAsync(
      String collection, TriplePattern pattern, int size, @Nullable String cursor) {
    return reader.page(collection, pattern, size, cursor);
  }

  /**
   * The same for one of many pages that are read at a time, and share some room. Once that is
   * spent, a page ends early, or is empty, and has a cursor for the rest.
   */
  public CompletableFuture<Page> findPageAsync(
      String collection, TriplePattern pattern, int size, @Nullable String cursor, Room room) {
    return reader.page(collection, pattern, size, cursor, room);
  }

  /** Up to {@code limit} matches. Dependent actions may run on the driver's threads. */
  public CompletableFuture<List<Triple>> findAsync(
      String collection, TriplePattern pattern, int limit) {
    return reader.first(collection, pattern, limit);
  }

  /**
   * The triples of several subjects, in fewer requests than a lookup for each. A subject is left
   * out if it has 100 matches or more, or if the room was spent: {@link #find} those. Dependent
   * actions may run on the driver's threads.
   *
   * @param p the predicate that the triples must have, or null for any
   * @param o the same for the object
   */
  public CompletableFuture<Map<String, List<Triple>>> findSubjectsAsync(
      String collection,
      Collection<String> subjects,
      @Nullable String p,
      @Nullable String o,
      Room room) {
    return reader.ofSubjects(collection, subjects, p, o, room);
  }

  /**
   * The triples that hold a seed in any position, then those that hold their subjects and objects,
   * and so on to the query's depth. The lookups run concurrently, and none runs twice.
   */
  public Neighbourhood neighbourhood(String collection, NeighbourhoodQuery query) {
    return neighbourhood(collection, query, NeighbourhoodFilter.ALL);
  }

  /** The same, in one direction or along only some predicates. */
  public Neighbourhood neighbourhood(
      String collection, NeighbourhoodQuery query, NeighbourhoodFilter filter) {
    return new Traversal(reader, collection, query, filter).walk();
  }

  /**
   * The cells that some words name, best first. Letter case, accents and order do not matter, and
   * each word may be the start of one. It needs the word index: see {@link #index}.
   *
   * @param limit the most matches, up to 1,000
   */
  public List<Match> search(String collection, String words, int limit) {
    return store.searcher(reader).search(collection, words, limit);
  }

  /** Up to 30 facts that bear on a question, with their sources. It needs the word index. */
  public Retrieval retrieve(String collection, String question) {
    return retrieve(collection, question, List.of(), RETRIEVED);
  }

  /**
   * The same, from the entities that the question names and from the caller's own.
   *
   * @param seeds up to 100 cells, as from a vector store or a model
   * @param limit the most triples, up to 1,000
   */
  public Retrieval retrieve(String collection, String question, List<String> seeds, int limit) {
    return Retriever.retrieve(
        store.searcher(reader), sources(collection), collection, question, seeds, limit);
  }

  /** Whether the keyspace has the word index, and so can be searched. */
  public boolean isIndexed() {
    return store.searcher(reader).isIndexed();
  }

  /** Whether a search sees all of a collection, with the triples from before the word index. */
  public boolean isIndexed(String collection) {
    return store.searcher(reader).covers(collection);
  }

  /**
   * Turns the word index on, and indexes all that is stored. From then on every writer keeps it
   * current.
   */
  public void index() {
    writable().index(null, rows -> {});
  }

  /** Counts a collection of up to 50,000 triples, and estimates a larger one from a sample. */
  public Stats stats(String collection) {
    return store.stats(reader, collection);
  }

  /** Compares the tables triple by triple, in bounded memory and beside live writers. */
  public Verification verify(Repair repair) {
    return writable().verify(null, repair, "", rows -> {});
  }

  /** {@link #verify(Repair)} for one collection. */
  public Verification verify(String collection, Repair repair) {
    Keys.check(collection);
    return writable().verify(collection, repair, "", rows -> {});
  }

  /** For TripleSink's own connector and command, which write stamped changes. It may change. */
  public ChangeWriter changes() {
    return writable();
  }

  /** For TripleSink's own command, which verifies and migrates. It may change. */
  public Admin admin() {
    return writable();
  }

  /** Closes the session, unless it is the caller's. */
  @Override
  public void close() {
    onClose.run();
  }

  private Store writable() {
    return store.writableBy(reader);
  }

  private List<Triple> get(String collection, TriplePattern pattern, int limit) {
    return Futures.await(findAsync(collection, pattern, limit));
  }
}
