package io.triplesink.formats.internal.rdf;

import io.triplesink.formats.internal.record.BoundedReader;
import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.Limits;
import org.apache.jena.riot.system.ErrorHandler;
import org.apache.jena.riot.tokens.Token;
import org.apache.jena.riot.tokens.TokenType;
import org.apache.jena.riot.tokens.TokenizerText;
import org.apache.jena.riot.tokens.TokenizerWrapper;

/** Tokens whose size is bounded, and whose nesting is, since Jena's parsers recurse. */
final class GuardedTokens extends TokenizerWrapper {
  private final BoundedReader text;
  private final boolean inLines;
  private int depth;
  private long statementLine;

  /** With {@code inLines}, a statement must keep to its line, as in N-Triples and not in Jena. */
  GuardedTokens(BoundedReader text, ErrorHandler errors, boolean inLines) {
    super(TokenizerText.create().source(text).errorHandler(errors).build());
    this.text = text;
    this.inLines = inLines;
  }

  @Override
  public Token next() {
    Token token = super.next();
    text.restart(token.getLine());
    depth +=
        switch (token.getType()) {
          case LPAREN, LBRACKET, LBRACE, LT2, L_TRIPLE, L_ANN -> 1;
          case RPAREN, RBRACKET, RBRACE, GT2, R_TRIPLE, R_ANN -> -1;
          default -> 0;
        };
    if (depth > Limits.DEPTH) {
      throw BadRecordException.at(token.getLine(), token.getColumn(), Limits.TOO_DEEP);
    }
    if (inLines && statementLine != 0 && token.getLine() != statementLine) {
      throw BadRecordException.at(
          statementLine, 0, "the statement does not end with '.' on its line");
    }
    statementLine = token.hasType(TokenType.DOT) ? 0 : token.getLine();
    return token;
  }
}
