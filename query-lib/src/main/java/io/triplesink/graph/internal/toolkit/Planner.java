package io.triplesink.graph.internal.toolkit;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Groups mutations into as few requests as a stock Cassandra takes without a warning. The server
 * spends more on a request and on a partition than on a row, so fewer of both is the way to speed.
 */
public final class Planner {
  /** A batch over several partitions draws a warning past either of these. */
  static final int PACKED_PARTITIONS = 10;

  static final int PACKED_BYTES = 5 * 1024;

  /**
   * One partition may take 16 MiB, but a request that outgrows the protocol's segment of 128 KiB is
   * copied once more at each end. The rest of the segment is for the keys and the statements' ids.
   */
  static final int PARTITION_BYTES = 64 * 1024;

  private static final class Batch {
    final List<Mutation> mutations = new ArrayList<>(2);
    int bytes;

    void add(Mutation mutation) {
      mutations.add(mutation);
      bytes += mutation.bytes();
    }

    void addAll(Batch other) {
      mutations.addAll(other.mutations);
      bytes += other.bytes;
    }
  }

  private Planner() {}

  /**
   * Keeps each partition's mutations together, and packs small partitions that have the same
   * replicas.
   */
  static List<List<Mutation>> plan(
      List<Mutation> mutations, Function<PartitionKey, Object> replicas) {
    List<List<Mutation>> requests = new ArrayList<>();
    Map<PartitionKey, Batch> partitions = new LinkedHashMap<>(2 * mutations.size());
    for (Mutation mutation : mutations) {
      Batch partition = partitions.computeIfAbsent(mutation.partition(), key -> new Batch());
      if (partition.bytes > 0 && partition.bytes + mutation.bytes() > PARTITION_BYTES) {
        requests.add(partition.mutations);
        partition = new Batch();
        partitions.put(mutation.partition(), partition);
      }
      partition.add(mutation);
    }
    Map<Object, List<Batch>> packable = new HashMap<>();
    for (Batch partition : partitions.values()) {
      if (partition.bytes > PACKED_BYTES) {
        requests.add(partition.mutations);
      } else {
        Object nodes = replicas.apply(partition.mutations.get(0).partition());
        packable.computeIfAbsent(nodes, key -> new ArrayList<>()).add(partition);
      }
    }
    for (List<Batch> neighbours : packable.values()) {
      neighbours.sort(Comparator.comparingInt(partition -> partition.bytes));
      for (Deque<Batch> rest = new ArrayDeque<>(neighbours); !rest.isEmpty(); ) {
        requests.add(pack(rest).mutations);
      }
    }
    return requests;
  }

  /** Whether the mutations of one triple draw no warning as one batch. */
  public static boolean fitOneBatch(List<Mutation> mutations) {
    return mutations.stream().mapToInt(Mutation::bytes).sum() <= PACKED_BYTES;
  }

  /**
   * Large partitions alone would reach the limit on bytes first, and small ones that on partitions.
   * So this takes the largest for as long as the smallest can fill the places that are left.
   */
  private static Batch pack(Deque<Batch> bySize) {
    Batch pack = bySize.removeLast();
    for (int places = PACKED_PARTITIONS - 1; places > 0 && !bySize.isEmpty(); places--) {
      int room = PACKED_BYTES - pack.bytes;
      int smallest = bySize.getFirst().bytes;
      if (smallest > room) {
        break;
      }
      boolean largestFits = bySize.getLast().bytes + (places - 1) * smallest <= room;
      pack.addAll(largestFits ? bySize.removeLast() : bySize.removeFirst());
    }
    return pack;
  }
}
