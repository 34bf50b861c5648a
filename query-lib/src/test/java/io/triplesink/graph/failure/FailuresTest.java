package io.triplesink.graph.failure;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.DriverTimeoutException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FailuresTest {
  @ParameterizedTest
  @CsvSource({"PT15S, 15 s", "PT0.5S, 0.5 s", "PT2M, 120 s"})
  void timeoutIsInSeconds(String written, String read) {
    assertThat(
            Failures.explain(new DriverTimeoutException("Query timed out after " + written))
                .getMessage())
        .contains("after " + read);
  }
}
