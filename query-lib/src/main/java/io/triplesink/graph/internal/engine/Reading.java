package io.triplesink.graph.internal.engine;

import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import java.util.List;
import java.util.function.Function;

/** How to read something: a plan, and what a page of its rows comes to. */
public record Reading<T>(Plan plan, Function<List<TableRow>, List<T>> decode) {}
