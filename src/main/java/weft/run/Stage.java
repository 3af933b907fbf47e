package weft.run;

import java.util.concurrent.TimeUnit;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A timed step of a run. It shows a progress bar on a terminal, and elsewhere a line now and then. Thread-safe. */
public final class Stage implements Progress, AutoCloseable {
    /** What a stage took. The peak is that of the process up to the stage's end. */
    public record Cost(String name, double wallSeconds, double cpuSeconds, long peakRssBytes) {}

    private static final long NANOS_BETWEEN_LINES = TimeUnit.SECONDS.toNanos(30);
    private static final int BAR_COLUMNS = 79;

    private final Journal journal;
    private final String name;
    private final long startNanos = System.nanoTime();
    private final double startCpuSeconds = ProcessUse.cpuSeconds();
    private long lastLineNanos = startNanos;
    private long total;
    private long done;
    private @Nullable ProgressBar bar;

    Stage(Journal journal, String name) {
        this.journal = journal;
        this.name = name;
        journal.log(name);
    }

    @Override
    public synchronized void expect(long units) {
        total = units;
        done = 0;
        closeBar();
        if (journal.showsBars() && units > 0) {
            bar = new ProgressBarBuilder()
                    .setTaskName(name)
                    .setInitialMax(units)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(250)
                    .setConsumer(new DelegatingProgressBarConsumer(text -> System.err.print("\r" + text), BAR_COLUMNS))
                    .build();
        }
    }

    @Override
    public synchronized void advance(long units) {
        done += units;
        if (bar != null) {
            bar.stepTo(Math.min(done, total));
        } else if (System.nanoTime() - lastLineNanos > NANOS_BETWEEN_LINES) {
            lastLineNanos = System.nanoTime();
            journal.log(name + ": " + (total > 0 ? Math.min(100, 100 * done / total) + "%" : "still at work"));
        }
    }

    @Override
    public synchronized void close() {
        closeBar();
        Cost cost = new Cost(
                name,
                secondsSince(startNanos),
                Math.round(1e3 * (ProcessUse.cpuSeconds() - startCpuSeconds)) / 1e3,
                ProcessUse.peakRssBytes());
        journal.add(cost);
        journal.log(name + ": " + describe(cost));
    }

    static double secondsSince(long startNanos) {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos) / 1e3;
    }

    static String describe(Cost cost) {
        return Units.format(
                "%.1f s, CPU %.1f s, peak memory %s",
                cost.wallSeconds(), cost.cpuSeconds(), Units.bytes(cost.peakRssBytes()));
    }

    private void closeBar() {
        if (bar != null) {
            bar.close();
            bar = null;
            System.err.print(Journal.CLEAR_LINE);
        }
    }
}
