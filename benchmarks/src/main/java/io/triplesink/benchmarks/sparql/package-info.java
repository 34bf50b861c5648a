/** SPARQL beside Fuseki, on the Berlin SPARQL Benchmark. */
@NullMarked
package io.triplesink.benchmarks.sparql;

import org.jspecify.annotations.NullMarked;
