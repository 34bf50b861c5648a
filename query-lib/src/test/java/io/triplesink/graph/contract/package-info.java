/**
 * What every engine must do: keep to the model, and hold through a fault at every step. Each test
 * runs on every {@link Subject} that it suits, so a new engine needs none of its own.
 */
package io.triplesink.graph.contract;
