package io.triplesink.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triplesink.graph.settings.StoreSettings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GraphSettingsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cassandra.consistency.level | ONE | expected LOCAL_QUORUM
          cassandra.keyspace | my-graph | letters, digits or underscores
          cassandra.keyspace | System_auth | not one of Cassandra's own
          cassandra.contact.points | http://db:9042 | host or host:port
          cassandra.contact.points | db:99999 | port out of range
          schema.replication | 3}; DROP KEYSPACE x | a number of replicas
          batch.size | 0 | from 1 to
          write.mode | both | auto, four_table, dual, legacy
          cassandra.contactpoints | db | there is no setting
          cassandra.contactpoints | db | did you mean cassandra.contact.points?
          schema.creat | false | did you mean schema.create?
          """)
  void aWrongSettingIsRefusedByName(String name, String value, String cause) {
    assertThatThrownBy(() -> GraphSettings.forKeyspace("graph").with(name, value))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(name)
        .hasMessageContaining(cause);
  }

  @Test
  void contactPointsTakeNamesAddressesAndPorts() {
    assertThat(StoreSettings.CONTACT_POINTS.parse(" db_1 , 10.0.0.2:9142,[::1]:7,"))
        .extracting(address -> address.getHostString() + " " + address.getPort())
        .containsExactly("db_1 9042", "10.0.0.2 9142", "::1 7");
  }
}
