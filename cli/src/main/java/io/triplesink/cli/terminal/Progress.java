package io.triplesink.cli.terminal;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar on a terminal, and nothing elsewhere. It is wiped when the work ends. */
public final class Progress implements LongConsumer, AutoCloseable {
  private static final int REDRAW_MILLIS = 250;
  private static final int KIB = 1024;

  private final @Nullable ProgressBar bar;

  private Progress(ProgressBarBuilder builder) {
    bar =
        Terminal.COLUMNS == 0
            ? null
            : builder
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(REDRAW_MILLIS)
                .continuousUpdate()
                .clearDisplayOnFinish()
                .setConsumer(new ConsoleProgressBarConsumer(System.err, Terminal.COLUMNS - 1))
                .build();
  }

  /** Runs some work, which counts things whose number is not known beforehand. */
  public static <T> T during(String task, String things, Function<LongConsumer, T> work) {
    try (Progress progress = of(task, things, -1)) {
      return work.apply(progress);
    }
  }

  /** The same for work with no result. Returns how many it counted. */
  public static long count(String task, String things, Consumer<LongConsumer> work) {
    AtomicLong count = new AtomicLong();
    try (Progress progress = of(task, things, -1)) {
      work.accept(progress.andThen(count::addAndGet));
    }
    return count.get();
  }

  /** Counts up to a total. */
  public static Progress of(String task, String things, long total) {
    ProgressBarBuilder builder =
        new ProgressBarBuilder().setTaskName(task).setInitialMax(total).setUnit(" " + things, 1);
    return new Progress(total < 0 ? builder.hideEta() : builder);
  }

  /** Counts bytes, up to a total or, if that is negative, without one. */
  public static Progress ofBytes(String task, long total) {
    return new Progress(
        new ProgressBarBuilder().setTaskName(task).setInitialMax(total).setUnit(" KiB", KIB));
  }

  @Override
  public void accept(long steps) {
    if (bar != null) {
      bar.stepBy(steps);
    }
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
    }
  }
}
