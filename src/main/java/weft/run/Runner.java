package weft.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** A run from start to end: checks, the folder, the command's body, and the summary. */
public final class Runner {
    private static final String LOG = "weft.log";

    /** A budget under this could not hold the threads' own buffers. */
    private static final long LEAST_BUDGET_BYTES = 32 * Units.MIB;

    private final long startNanos = System.nanoTime();
    private final Request request;
    private final Destination destination;
    private final Resources resources;
    private final MemoryBudget memory;

    private Runner(Request request, Destination destination, Resources resources) {
        this.request = request;
        this.destination = destination;
        this.resources = resources;
        memory = new MemoryBudget(resources.memoryBytes() - resources.overheadBytes());
    }

    /** Runs {@code body} and publishes its outputs, unless the same request has finished in that folder already. */
    public static void execute(Request request, Destination destination, Resources resources, Consumer<Run> body) {
        try {
            new Runner(request, destination, resources).execute(body);
        } catch (IOException e) {
            throw InputException.writing(destination.folder(), e);
        }
    }

    private void execute(Consumer<Run> body) throws IOException {
        if (memory.limitBytes() < LEAST_BUDGET_BYTES) {
            throw outOfMemory(LEAST_BUDGET_BYTES);
        }
        String fingerprint = request.fingerprint();
        if (destination.step() != null && !fingerprint.equals(request.fingerprint())) {
            throw new UsageException("--step needs files as input: a pipe cannot be read by several jobs");
        }
        try (WorkFolder work = new WorkFolder(destination, fingerprint)) {
            OutputFolder outputs = new OutputFolder(destination, request.inputs(), fingerprint, work.staging());
            if (!destination.force() && outputs.isFinished()) {
                work.deleteCheckpoints();
                System.err.println("Nothing to do: " + destination.folder() + " holds this command's results already.");
                return;
            }
            Journal journal = prepare(work, outputs);
            Run run = new Run(resources, memory, work, outputs, journal, destination.step());
            try {
                body.accept(run);
            } catch (Step.Done e) {
                journal.log("step done: " + Stage.describe(cost()));
                return;
            } catch (OutOfBudgetException e) {
                throw journal.failure(outOfMemory(e.neededBytes()));
            } catch (RuntimeException e) {
                throw journal.failure(e);
            } finally {
                run.closeSpills();
            }
            outputs.publish(summary(journal));
            work.deleteCheckpoints();
            journal.log("done: " + Stage.describe(cost()) + ". Results are in " + destination.folder());
        }
    }

    /** Clears away what earlier runs left, but for this request's checkpoints, and starts the log. */
    private Journal prepare(WorkFolder work, OutputFolder outputs) throws IOException {
        outputs.requireReplaceable();
        work.makeTemp();
        Path log =
                destination.isShare() ? work.shareLog() : destination.folder().resolve(LOG);
        if (!destination.isShare()) {
            boolean resumes = work.keepOwnCheckpoints();
            outputs.clear();
            if (!resumes) {
                Files.deleteIfExists(log);
            }
        }
        Journal journal = new Journal(log);
        journal.log(Units.format(
                "weft %s %s: threads %d, memory %s (%s)",
                Request.VERSION,
                request.command(),
                resources.threads(),
                Units.bytes(resources.memoryBytes()),
                resources.memorySource()));
        long heapBytes = Runtime.getRuntime().maxMemory();
        if (heapBytes < resources.heapBytes()) {
            journal.log("warning: the Java heap is held to " + Units.bytes(heapBytes)
                    + ", which may be too little: remove -Xmx from _JAVA_OPTIONS and use --memory");
        }
        return journal;
    }

    private MemoryLimitException outOfMemory(long budgetBytes) {
        return new MemoryLimitException("at least", budgetBytes + resources.overheadBytes(), resources.memoryBytes());
    }

    private Stage.Cost cost() {
        return new Stage.Cost(
                "run", Stage.secondsSince(startNanos), ProcessUse.cpuSeconds(), ProcessUse.peakRssBytes());
    }

    private Map<String, Object> summary(Journal journal) {
        Stage.Cost cost = cost();
        Map<String, Object> summary = new LinkedHashMap<>();
        summary.put("command", request.command());
        summary.put("version", Request.VERSION);
        summary.putAll(journal.figures());
        summary.put("options", request.options());
        summary.put("resources", resources);
        summary.put("wall_seconds", cost.wallSeconds());
        summary.put("cpu_seconds", cost.cpuSeconds());
        summary.put("peak_rss_bytes", cost.peakRssBytes());
        summary.put("peak_array_bytes", memory.peakBytes());
        summary.put("stages", journal.stages());
        return summary;
    }
}
