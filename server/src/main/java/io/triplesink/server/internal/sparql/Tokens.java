package io.triplesink.server.internal.sparql;

import io.triplesink.server.internal.http.Refusal;
import io.triplesink.server.internal.limit.Budget;
import java.io.StringReader;
import org.apache.jena.sparql.lang.sparql_12.javacc.JavaCharStream;
import org.apache.jena.sparql.lang.sparql_12.javacc.SPARQLParser12TokenManager;
import org.apache.jena.sparql.lang.sparql_12.javacc.Token;
import org.apache.jena.sparql.lang.sparql_12.javacc.TokenMgrError;

/**
 * A query's tokens, within limits. Jena cannot be stopped while it plans a query, in a time that
 * grows faster than the query does. Lists of values cost it little, so they do not count.
 */
final class Tokens extends SPARQLParser12TokenManager {
  private static final int MOST = 10_000;
  private static final int MOST_DEPTH = 100;

  private int counted;
  private int depth;
  private int keyword = EOF;
  private boolean inList;

  Tokens(String text) {
    super(new JavaCharStream(new StringReader(text), 1, 1));
  }

  @Override
  public Token getNextToken() {
    Budget.check();
    Token token = read();
    if (token.image.length() > ValueLimits.MOST_PARSED) {
      throw over(token, "has a term of over " + ValueLimits.MOST_PARSED + " characters");
    }
    followNesting(token);
    followLists(token.kind);
    if (!inList && ++counted > MOST) {
      throw over(token, "has over " + MOST + " tokens outside VALUES and IN lists");
    }
    return token;
  }

  private Token read() {
    try {
      return super.getNextToken();
    } catch (TokenMgrError e) {
      throw SyntaxErrors.unreadable(
          input_stream.GetImage(), input_stream.getBeginLine(), input_stream.getBeginColumn());
    }
  }

  private void followNesting(Token token) {
    switch (token.kind) {
      case LBRACE, LPAREN, LBRACKET, L_TRIPLE, LT2, L_ANN -> depth++;
      case RBRACE, RPAREN, RBRACKET, R_TRIPLE, GT2, R_ANN -> depth--;
      case INSERT,
          INSERT_DATA,
          DELETE,
          DELETE_DATA,
          DELETE_WHERE,
          WITH,
          LOAD,
          CLEAR,
          CREATE,
          DROP,
          ADD,
          MOVE,
          COPY -> {
        if (depth == 0) {
          throw readOnly();
        }
      }
      default -> {}
    }
    if (depth > MOST_DEPTH) {
      throw over(token, "nests over " + MOST_DEPTH + " deep");
    }
  }

  /** VALUES lists from its brace to the next, and IN until something nested ends or begins. */
  private void followLists(int kind) {
    if (kind == VALUES || kind == IN) {
      keyword = kind;
      inList = kind == IN;
    } else if (keyword == VALUES && kind == LBRACE) {
      inList = true;
    } else if (keyword == VALUES ? kind == RBRACE : endsTerms(kind)) {
      keyword = EOF;
      inList = false;
    }
  }

  private static boolean endsTerms(int kind) {
    return kind == RPAREN || kind == NIL || kind == EXISTS;
  }

  static Refusal readOnly() {
    return Refusal.badRequest("SPARQL Update is not allowed: write with /changes or /data");
  }

  private static Refusal over(Token token, String problem) {
    return Refusal.overLimit(
        "query %s, at line %d, column %d".formatted(problem, token.beginLine, token.beginColumn));
  }
}
