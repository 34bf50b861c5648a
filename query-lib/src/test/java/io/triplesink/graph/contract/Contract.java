package io.triplesink.graph.contract;

import static io.triplesink.graph.Shared.DB;

import io.triplesink.graph.internal.graph.Store;
import java.util.List;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;

/** One keyspace for each subject, which a class's tests share, each with collections of its own. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class Contract {
  @Parameter Subject subject;
  String keyspace;
  Steps steps;

  /** A store that nothing interrupts. */
  Store plain;

  @BeforeParameterizedClassInvocation(injectArguments = false)
  void create() {
    keyspace = subject.create();
    steps = new Steps(keyspace);
    plain = DB.store(keyspace);
  }

  List<String> tables() {
    return subject.tables();
  }
}
