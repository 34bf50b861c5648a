package io.triplesink.graph.admin;

import io.triplesink.graph.model.Lookup;
import java.util.List;

/** How the old layout answered when its first triple was looked up by all eight patterns. */
public record SmokeTest(boolean tableIsEmpty, List<Lookup> timedOut) {}
