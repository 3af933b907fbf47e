package weft.run;

import htsjdk.samtools.util.BlockCompressedOutputStream;
import htsjdk.samtools.util.RuntimeIOException;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.io.output.CloseShieldOutputStream;
import tools.jackson.databind.JsonNode;

/** What a command works with: threads, memory, temporary files, checkpoints, a log, and outputs that appear at once. */
public final class Run {
    public interface IoConsumer<T> {
        void accept(T target) throws IOException;
    }

    /** A budget under this could not hold the threads' own buffers. */
    private static final long LEAST_BUDGET_BYTES = 32 * Units.MIB;

    private static final int BUFFER_BYTES = 1 << 16;
    private static final AtomicInteger TEMP_FILES = new AtomicInteger();

    private final Workers workers;
    private final MemoryBudget memory;
    private final OutputFolder folder;
    private final Journal journal;
    private final Queue<SpillFile> spills;
    private final boolean keepsCheckpoints;

    private Run(
            Workers workers,
            MemoryBudget memory,
            OutputFolder folder,
            Journal journal,
            Queue<SpillFile> spills,
            boolean keepsCheckpoints) {
        this.workers = workers;
        this.memory = memory;
        this.folder = folder;
        this.journal = journal;
        this.spills = spills;
        this.keepsCheckpoints = keepsCheckpoints;
    }

    /** Runs {@code body} and publishes its outputs, unless the same request has finished in that folder already. */
    public static void execute(Request request, Destination destination, Resources resources, Consumer<Run> body) {
        long budgetBytes = resources.memoryBytes() - resources.overheadBytes();
        if (budgetBytes < LEAST_BUDGET_BYTES) {
            throw new MemoryLimitException(resources.overheadBytes() + LEAST_BUDGET_BYTES, resources.memoryBytes());
        }
        long startNanos = System.nanoTime();
        try (OutputFolder folder = new OutputFolder(destination, request)) {
            if (folder.isFinished()) {
                System.err.println("Nothing to do: " + destination.folder() + " holds this command's results already.");
                return;
            }
            boolean resumes = folder.prepare();
            Run run = new Run(
                    new Workers(resources.threads()),
                    new MemoryBudget(budgetBytes),
                    folder,
                    new Journal(folder.log()),
                    new ConcurrentLinkedQueue<>(),
                    true);
            run.log(Units.format(
                    "weft %s %s%s: threads %d, memory %s (%s)",
                    Request.VERSION,
                    request.command(),
                    resumes ? ", resumed" : "",
                    resources.threads(),
                    Units.bytes(resources.memoryBytes()),
                    resources.memorySource()));
            if (Runtime.getRuntime().maxMemory() < resources.heapBytes()) {
                run.log("warning: the Java heap is held to " + Units.bytes(Runtime.getRuntime().maxMemory())
                        + ", which may be too little: remove -Xmx from _JAVA_OPTIONS and use --memory");
            }
            try {
                body.accept(run);
            } finally {
                run.spills.forEach(SpillFile::close);
            }
            Stage.Cost cost = new Stage.Cost(
                    "whole run", Stage.secondsSince(startNanos), ProcessUse.cpuSeconds(), ProcessUse.peakRssBytes());
            folder.publish(run.summaryJson(request, resources, cost));
            run.log("done: " + Stage.describe(cost) + ". Results are in " + destination.folder());
        } catch (IOException e) {
            throw InputException.writing(destination.folder(), e);
        } catch (OutOfBudgetException e) {
            throw new MemoryLimitException(e.neededBytes() + resources.overheadBytes(), resources.memoryBytes());
        }
    }

    private String summaryJson(Request request, Resources resources, Stage.Cost cost) throws IOException {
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
        summary.put(OutputFolder.OUTPUTS_FIELD, folder.outputSizes());
        summary.put(OutputFolder.FINGERPRINT_FIELD, folder.fingerprint());
        return Json.MAPPER.writeValueAsString(summary) + "\n";
    }

    /** This run's threads, memory and folders for work inside a stage: it logs nothing and keeps no checkpoints. */
    public Run quiet() {
        return new Run(workers, memory, folder, new Journal(null), spills, false);
    }

    /** The name of these results in reports. */
    public String sample() {
        return folder.naming().sample();
    }

    public Workers workers() {
        return workers;
    }

    /** The memory limit, less what the JVM and ND4J take. */
    public MemoryBudget memory() {
        return memory;
    }

    /** A folder of this run's own, deleted when it ends. */
    public Path tempDir() {
        return folder.temp();
    }

    /** A new, empty spill file. The run deletes it at its end, if it was not closed before. */
    public SpillFile spill(String purpose) {
        Path path = newTempPath(purpose);
        try {
            return own(new SpillFile(path, 0));
        } catch (IOException e) {
            throw InputException.writing(path, e);
        }
    }

    Path newTempPath(String purpose) {
        return tempDir().resolve(purpose + "-" + TEMP_FILES.incrementAndGet());
    }

    SpillFile own(SpillFile spill) {
        spills.add(spill);
        return spill;
    }

    public void log(String message) {
        journal.log(message);
    }

    public Stage stage(String name) {
        return new Stage(journal, name);
    }

    /** Adds a field to summary.json: a number, text, record, list or map. */
    public void summary(String key, Object value) {
        journal.put(key, value);
    }

    /** A field that was added to the summary, in this attempt or before the checkpoint that it resumed from. */
    public <T> T summarised(String key, Class<T> type) {
        Object value = journal.figures().get(key);
        return type.isInstance(value) ? type.cast(value) : Json.MAPPER.convertValue(value, type);
    }

    /**
     * Loads the result that an earlier attempt saved under this name, or else computes and saves it. The summary's
     * fields travel with it. Nest the calls, so that a later checkpoint spares loading an earlier one.
     */
    public <T> T checkpoint(
            String name,
            Supplier<T> compute,
            BiConsumer<T, Checkpoint.Writer> save,
            Function<Checkpoint.Reader, T> load) {
        if (!keepsCheckpoints) {
            return compute.get();
        }
        Checkpoint checkpoint = new Checkpoint(folder.checkpoints().resolve(name), this);
        if (checkpoint.exists()) {
            Optional<Checkpoint.Reader> reader = checkpoint.open();
            if (reader.isPresent()) {
                log("resuming from the checkpoint '" + name + "'");
                reader.get().value(JsonNode.class).forEachEntry(journal::put);
                return load.apply(reader.get());
            }
            log("the checkpoint '" + name + "' is damaged: doing that stage again");
        }
        T result = compute.get();
        checkpoint.save(writer -> {
            writer.value(journal.figures());
            save.accept(result, writer);
        });
        return result;
    }

    /** Fails now, before any work, if one of these outputs could not be written later. */
    public void requireFree(List<String> fileNames) {
        for (String name : fileNames) {
            try {
                folder.requireFree(folder.naming().fileName(name));
            } catch (IOException e) {
                throw InputException.writing(Path.of(name), e);
            }
        }
    }

    /** The path at which to write an output file. It is renamed to {@code fileName} when the run has succeeded. */
    public Path output(String fileName) {
        try {
            return folder.stage(folder.naming().fileName(fileName));
        } catch (IOException e) {
            throw InputException.writing(Path.of(fileName), e);
        }
    }

    /** Writes an output through a buffered stream. A failure, checked or unchecked, is reported with the path. */
    public void write(String fileName, IoConsumer<OutputStream> contents) {
        Path path = output(fileName);
        try (OutputStream file = Files.newOutputStream(path);
                OutputStream out = new BufferedOutputStream(
                        folder.naming().compresses(fileName) ? bgzf(file) : file, BUFFER_BYTES)) {
            contents.accept(CloseShieldOutputStream.wrap(out));
        } catch (IOException e) {
            throw InputException.writing(path, e);
        } catch (UncheckedIOException | RuntimeIOException e) {
            throw InputException.writing(path, e.getCause() instanceof IOException cause ? cause : new IOException(e));
        }
    }

    private static OutputStream bgzf(OutputStream file) {
        return new BlockCompressedOutputStream(file, (Path) null);
    }

    /** As {@link #write}, in UTF-8. */
    public void writeText(String fileName, IoConsumer<Writer> contents) {
        write(fileName, out -> {
            Writer writer = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8), BUFFER_BYTES);
            contents.accept(writer);
            writer.flush();
        });
    }
}
