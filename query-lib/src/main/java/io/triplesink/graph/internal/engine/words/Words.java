package io.triplesink.graph.internal.engine.words;

import static org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter.GENERATE_NUMBER_PARTS;
import static org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter.GENERATE_WORD_PARTS;
import static org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter.STEM_ENGLISH_POSSESSIVE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;

/**
 * The words of a text, without letter case or accents. They are part of the stored format.
 *
 * @param written in their order, with {@code birthDate} as one
 * @param terms those, and the parts that capitals mark within them
 */
public record Words(List<String> written, Set<String> terms) {
  /** Accents, Hebrew's points and Arabic's vowel signs. Other scripts' marks are their vowels. */
  private static final Pattern ACCENTS =
      Pattern.compile("[\\p{Mn}&&[\\u0300-\\u036f\\u0591-\\u05c7\\u064b-\\u065f]]");

  private static final Analyzer ANALYZER =
      new Analyzer() {
        @Override
        protected TokenStreamComponents createComponents(String field) {
          Tokenizer source = new StandardTokenizer();
          int parts = GENERATE_WORD_PARTS | GENERATE_NUMBER_PARTS | STEM_ENGLISH_POSSESSIVE;
          TokenStream split = new WordDelimiterGraphFilter(source, parts, null);
          return new TokenStreamComponents(
              source, new LowerCaseFilter(new ASCIIFoldingFilter(split)));
        }
      };

  public static Words of(String text) {
    String plain = withoutAccents(text);
    List<String> written = tokens(plain);
    Set<String> terms = new LinkedHashSet<>(written);
    String spaced = spacedAtCapitals(plain);
    if (spaced.length() > plain.length()) {
      terms.addAll(tokens(spaced));
    }
    return new Words(written, terms);
  }

  /** The words run together, which is the same however they were divided. */
  public String letters() {
    return String.join("", written);
  }

  /** Lucene folds only Latin letters, and only those that are written as one character. */
  private static String withoutAccents(String text) {
    if (text.chars().allMatch(c -> c < 0x80)) {
      return text;
    }
    String bare = ACCENTS.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD)).replaceAll("");
    return Normalizer.normalize(bare, Normalizer.Form.NFC).replace('ς', 'σ').replace('’', '\'');
  }

  /** Divides {@code birthDate} and {@code TVSeries}, of which Lucene would leave the second. */
  private static String spacedAtCapitals(String text) {
    StringBuilder spaced = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      if (i > 0
          && Character.isUpperCase(text.charAt(i))
          && (isLower(text, i - 1) || (isLower(text, i + 1) && isLower(text, i + 2)))
          && Character.isLetterOrDigit(text.charAt(i - 1))) {
        spaced.append(' ');
      }
      spaced.append(text.charAt(i));
    }
    return spaced.toString();
  }

  private static boolean isLower(String text, int at) {
    return at < text.length() && Character.isLowerCase(text.charAt(at));
  }

  private static List<String> tokens(String text) {
    List<String> tokens = new ArrayList<>();
    try (TokenStream stream = ANALYZER.tokenStream("", text)) {
      CharTermAttribute token = stream.addAttribute(CharTermAttribute.class);
      stream.reset();
      while (stream.incrementToken()) {
        tokens.add(token.toString());
      }
      stream.end();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return tokens;
  }
}
