package io.triplesink.graph.internal.engine.words;

import static org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter.GENERATE_NUMBER_PARTS;
import static org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter.GENERATE_WORD_PARTS;
import static org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter.STEM_ENGLISH_POSSESSIVE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.core.WhitespaceTokenizer;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;

/**
 * The words of a text, without letter case or accents. They are part of the stored format.
 *
 * @param written in their order, with {@code birthDate} as one
 * @param terms those, and the parts that capitals mark within them, the words that punctuation
 *     joins as one, and the ends of compounds in scripts that have no spaces. A release may add
 *     terms, and never takes one away.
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

  /** Gives {@code Wi-Fi} and {@code O'Dwyer} as one word each. */
  private static final Analyzer JOINER =
      new Analyzer() {
        @Override
        protected TokenStreamComponents createComponents(String field) {
          Tokenizer source = new WhitespaceTokenizer();
          TokenStream joined =
              new WordDelimiterGraphFilter(source, WordDelimiterGraphFilter.CATENATE_ALL, null);
          return new TokenStreamComponents(
              source, new LowerCaseFilter(new ASCIIFoldingFilter(joined)));
        }
      };

  /** Lucene leaves a run of these as one word, and they run words together. */
  private static final Set<Character.UnicodeScript> COMPOUNDING =
      EnumSet.of(
          Character.UnicodeScript.KATAKANA,
          Character.UnicodeScript.HANGUL,
          Character.UnicodeScript.THAI,
          Character.UnicodeScript.LAO,
          Character.UnicodeScript.KHMER,
          Character.UnicodeScript.MYANMAR);

  private static final int MOST_PARTS = 64;
  private static final int LONGEST_PART = 32;

  /**
   * The ways to take what someone typed: as written, divided at capitals, and joined at
   * punctuation.
   */
  public static List<List<String>> readings(String text) {
    String plain = withoutAccents(text);
    return Stream.of(
            tokens(ANALYZER, plain), tokens(ANALYZER, spacedAtCapitals(plain)), joined(plain))
        .filter(words -> !words.isEmpty())
        .distinct()
        .toList();
  }

  public static Words of(String text) {
    String plain = withoutAccents(text);
    List<String> written = tokens(ANALYZER, plain);
    Set<String> terms = new LinkedHashSet<>(written);
    String spaced = spacedAtCapitals(plain);
    if (spaced.length() > plain.length()) {
      terms.addAll(tokens(ANALYZER, spaced));
    }
    terms.addAll(joined(plain));
    written.forEach(word -> addParts(word, terms));
    return new Words(written, terms);
  }

  /** The words run together, which is the same however they were divided. */
  public String letters() {
    return String.join("", written);
  }

  private static List<String> joined(String text) {
    return text.chars().allMatch(c -> c == ' ' || Character.isLetterOrDigit(c))
        ? List.of()
        : tokens(JOINER, text);
  }

  /** Any part of a word is the start of one of its ends. */
  private static void addParts(String word, Set<String> terms) {
    for (int at = 1; at < Math.min(word.length() - 1, MOST_PARTS); at++) {
      char first = word.charAt(at);
      if (first > Byte.MAX_VALUE
          && Character.isLetter(first)
          && COMPOUNDING.contains(Character.UnicodeScript.of(first))) {
        terms.add(
            word.substring(at)
                .codePoints()
                .limit(LONGEST_PART)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString());
      }
    }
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

  private static List<String> tokens(Analyzer analyzer, String text) {
    List<String> tokens = new ArrayList<>();
    try (TokenStream stream = analyzer.tokenStream("", text)) {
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
