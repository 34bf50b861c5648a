package io.triplesink.formats.internal;

import static io.triplesink.formats.internal.Records.DECODER;
import static io.triplesink.formats.internal.Records.ORIGIN;
import static io.triplesink.formats.internal.Records.json;
import static io.triplesink.formats.internal.Records.refusal;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.formats.codec.Decoder;
import io.triplesink.formats.record.Decoded.Entry;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.model.Triple;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TombstoneTest {
  @ParameterizedTest
  @ValueSource(strings = {"2024 zoo", "'2024 zoo'", " {'Collection':'2024 zoo'}", "\uFEFF2024 zoo"})
  void keyNamesTheSameCollectionWithOrWithoutAValue(String text) {
    byte[] key = json(text).getBytes(UTF_8);
    assertThat(DECODER.tombstone(key, ORIGIN))
        .isEqualTo(new Entry(null, new Change.Deletion("2024 zoo")));
    assertThat(Decoder.keyCollection(key)).isEqualTo("2024 zoo");
  }

  @Test
  void keyWithCellsRemovesOneTriple() {
    assertThat(
            DECODER.tombstone(
                Map.of("collection", "zoo", "user", "acme", "s", "a", "p", "b", "o", ""), ORIGIN))
        .isEqualTo(new Entry("acme", new Change.Removal("zoo", new Triple("a", "b", ""))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
                                                     | has no key
      ` `                                            | the collection is blank
      {}                                             | the key has no collection
      {'collection':'c','document':null}             | has the field "document"
      {'collection':'c','op':'add'}                  | has the field "op"
      {'collection':'c','collection':'d'}            | gives its collection twice
      {'collection':'c','s':'a'}                     | has no predicate
      {'collection':'c','s':null,'p':null,'o':null}  | has no subject
      {'collection':'c'                              | the key cannot be read
      'c' 'd'                                        | has more after
      """)
  void doubtfulKeysDeleteNothing(String key, String cause) {
    assertThat(refusal(() -> DECODER.tombstone(key == null ? null : json(key), ORIGIN)))
        .contains(cause);
  }

  @Test
  void convertedKeyNamesTheFix() {
    assertThat(refusal(() -> DECODER.tombstone(2024L, ORIGIN))).contains("ByteArrayConverter");
  }
}
