package io.triplesink.graph.failure;

import static java.util.Objects.requireNonNullElse;

import com.datastax.oss.driver.api.core.AllNodesFailedException;
import com.datastax.oss.driver.api.core.CqlIdentifier;
import com.datastax.oss.driver.api.core.DriverException;
import com.datastax.oss.driver.api.core.DriverTimeoutException;
import com.datastax.oss.driver.api.core.auth.AuthenticationException;
import com.datastax.oss.driver.api.core.connection.ClosedConnectionException;
import com.datastax.oss.driver.api.core.connection.ConnectionInitException;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.datastax.oss.driver.api.core.servererrors.InvalidQueryException;
import com.datastax.oss.driver.api.core.servererrors.ProtocolError;
import com.datastax.oss.driver.api.core.servererrors.QueryValidationException;
import com.datastax.oss.driver.api.core.servererrors.ReadFailureException;
import com.datastax.oss.driver.api.core.servererrors.ReadTimeoutException;
import com.datastax.oss.driver.api.core.servererrors.UnauthorizedException;
import com.google.errorprone.annotations.FormatMethod;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.text.Printable;
import java.math.BigDecimal;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Tells failures that pass from those that need a person, and puts each into one line. */
public final class Failures {
  private static final int TOO_MANY_TOMBSTONES = 1;

  /** A node that stops its own read at the deadline gives "unknown", and another's "timeout". */
  private static final Set<Integer> TOO_LATE = Set.of(0, 2);

  /** Cassandra gives one error code for all of these, so only the text tells them apart. */
  private static final Pattern TOO_LARGE =
      Pattern.compile("(?i)batch too large|oversized mutation|request is too big");

  private static final Pattern TABLE_UNKNOWN =
      Pattern.compile("(?i)unconfigured table|(table|keyspace) \\S+ does not exist");

  /** How a login or a permission check fails when the replicas that hold the roles are down. */
  private static final Pattern ROLES_UNREADABLE = Pattern.compile("Unable to perform auth");

  private static final Pattern TLS_REFUSED =
      Pattern.compile("Received fatal alert: (?!internal_error)");

  private static final Pattern UNPREPARED = Pattern.compile("Tried to execute unprepared query");
  private static final Pattern NOT_TLS = Pattern.compile("not an SSL/TLS record");

  private static final Pattern DENIED =
      Pattern.compile(
          "User (.+) has no (\\w+) permission on <(?:(?:table|keyspace) (\\w+)|all keyspaces)");

  /** The driver writes a timeout as PT15S. */
  private static final Pattern ISO_DURATION =
      Pattern.compile("\\bPT(?=\\d)(\\d{1,4}H)?(\\d{1,2}M)?(\\d{1,2}(\\.\\d{1,9})?S)?\\b");

  private Failures() {}

  /** A failure that needs a person. */
  @FormatMethod
  public static GraphException refusal(String format, @Nullable Object... values) {
    return new GraphException(String.format(Locale.ROOT, format, values));
  }

  /** A driver's failure as a {@link GraphException}. Any other unchecked one stays as it is. */
  public static RuntimeException explain(Throwable thrown) {
    Throwable failure = thrown;
    while ((failure instanceof CompletionException || failure instanceof ExecutionException)
        && failure.getCause() != null) {
      failure = failure.getCause();
    }
    if (failure instanceof AllNodesFailedException all) {
      return unreachable(all);
    }
    if (failure instanceof DriverException driver) {
      return refused(driver);
    }
    return failure instanceof RuntimeException other
        ? other
        : new GraphException(failure.toString(), failure, false);
  }

  public static boolean isRetriable(RuntimeException failure) {
    return failure instanceof GraphException graph && graph.isRetriable();
  }

  /** Whether the server refused a batch for its size. */
  public static boolean isTooLarge(RuntimeException failure) {
    return failure.getCause() instanceof InvalidQueryException cause && says(cause, TOO_LARGE);
  }

  /** Before version 5 of the protocol, a read that fails gives no reason. */
  public static boolean isTooManyTombstones(RuntimeException failure) {
    return failure.getCause() instanceof ReadFailureException read
        && (read.getReasonMap().isEmpty()
            || read.getReasonMap().containsValue(TOO_MANY_TOMBSTONES));
  }

  public static boolean isDenied(RuntimeException failure) {
    return failure.getCause() instanceof UnauthorizedException && !isRetriable(failure);
  }

  /** Whether the driver has lost what it needs to prepare a statement again. */
  public static boolean isUnprepared(Throwable thrown) {
    return causes(thrown)
        .anyMatch(cause -> cause instanceof IllegalStateException && says(cause, UNPREPARED));
  }

  public static boolean isTimeout(RuntimeException failure) {
    return failure.getCause() instanceof ReadTimeoutException
        || failure.getCause() instanceof DriverTimeoutException
        || (failure.getCause() instanceof ReadFailureException read
            && !read.getReasonMap().isEmpty()
            && TOO_LATE.containsAll(read.getReasonMap().values()));
  }

  private static GraphException refused(DriverException e) {
    String said = oneLine(e);
    if (e instanceof UnauthorizedException && !says(e, ROLES_UNREADABLE)) {
      return new GraphException(said + ". " + grantFor(said), e, false);
    }
    if (e instanceof ReadFailureException read
        && read.getReasonMap().containsValue(TOO_MANY_TOMBSTONES)) {
      return new GraphException(
          "Cassandra refused to read past so many removed triples. Start the lookup again; if that"
              + " fails too, compact the table after gc_grace_seconds.",
          e,
          false);
    }
    // A table is unknown for a moment on a node that has not yet heard of it, or once dropped.
    // The next try reads the schema again, and says so if the table is really missing.
    boolean invalid = e instanceof QueryValidationException || e instanceof ProtocolError;
    if (invalid && !says(e, TABLE_UNKNOWN) && !says(e, ROLES_UNREADABLE)) {
      return new GraphException("Cassandra refused a request: " + said, e, false);
    }
    return new GraphException("Cassandra did not complete a request: " + said, e, true);
  }

  /** Names the keyspace, since a grant on one table would only move the refusal to the next. */
  private static String grantFor(String said) {
    Matcher denied = DENIED.matcher(said);
    if (!denied.find()) {
      return "Grant the role that permission.";
    }
    String grant =
        "GRANT %s ON %s TO %s"
            .formatted(
                denied.group(2),
                denied.group(3) == null ? "ALL KEYSPACES" : "KEYSPACE " + denied.group(3),
                CqlIdentifier.fromInternal(denied.group(1)).asCql(true));
    return denied.group(2).equals("CREATE")
        ? "Create the schema as config/schema.cql does, or run: " + grant
        : "Run: " + grant;
  }

  private static GraphException unreachable(AllNodesFailedException e) {
    List<String> reasons = new ArrayList<>();
    for (Map.Entry<Node, List<Throwable>> errors : e.getAllErrors().entrySet()) {
      String node = errors.getKey().getEndPoint().toString().replaceAll("^/|/<unresolved>", "");
      List<Throwable> causes = errors.getValue().stream().flatMap(Failures::causes).toList();
      Optional<String> refusal =
          causes.stream().flatMap(cause -> reasonIn(cause).stream()).findFirst();
      if (refusal.isPresent()) {
        return new GraphException("Cassandra at " + node + " " + refusal.get(), e, false);
      }
      reasons.add(node + " (" + outageIn(causes) + ")");
    }
    return new GraphException(
        reasons.isEmpty()
            ? "cannot reach Cassandra: no node is up"
            : "cannot reach Cassandra at " + String.join(", ", reasons),
        e,
        true);
  }

  /** A handshake that times out or is cut short is no refusal: a node that restarts does both. */
  private static Optional<String> reasonIn(Throwable cause) {
    if (cause instanceof AuthenticationException && !says(cause, ROLES_UNREADABLE)) {
      return Optional.of(
          "refused the login: the username or password is wrong or missing. Check"
              + " cassandra.username and cassandra.password.");
    }
    if (cause instanceof CertificateException) {
      return Optional.of(
          "has a certificate that is not accepted: "
              + oneLine(cause)
              + ". It must be trusted by cassandra.ssl.truststore.path, and name the host.");
    }
    if (cause instanceof SSLException && says(cause, TLS_REFUSED)) {
      return Optional.of(
          "refused TLS: "
              + oneLine(cause)
              + ". If it requires a client certificate, set cassandra.ssl.keystore.path to one"
              + " that it trusts.");
    }
    if (cause instanceof SSLException && says(cause, NOT_TLS)) {
      return Optional.of("does not speak TLS. Turn it on there, or remove cassandra.ssl.*.");
    }
    return Optional.empty();
  }

  /** A node that requires TLS gives a plain client no reason for hanging up. */
  private static String outageIn(List<Throwable> causes) {
    boolean hungUp =
        causes.stream()
            .anyMatch(
                cause ->
                    cause instanceof ConnectionInitException
                        && cause.getCause() instanceof ClosedConnectionException);
    return hungUp
        ? "it closed the connection; if it requires TLS, check cassandra.ssl.*"
        : oneLine(causes.get(causes.size() - 1));
  }

  /** A failure and everything behind it, the most specific last. */
  private static Stream<Throwable> causes(Throwable failure) {
    Stream<Throwable> behind =
        Stream.concat(Stream.ofNullable(failure.getCause()), Stream.of(failure.getSuppressed()));
    return Stream.concat(Stream.of(failure), behind.flatMap(Failures::causes));
  }

  private static boolean says(Throwable failure, Pattern words) {
    return words.matcher(String.valueOf(failure.getMessage())).find();
  }

  private static String oneLine(Throwable failure) {
    String message = requireNonNullElse(failure.getMessage(), failure.getClass().getSimpleName());
    return Printable.of(
        ISO_DURATION
            .matcher(message)
            .replaceAll(
                found ->
                    BigDecimal.valueOf(Duration.parse(found.group()).toMillis(), 3)
                            .stripTrailingZeros()
                            .toPlainString()
                        + " s"));
  }
}
