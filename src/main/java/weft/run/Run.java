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
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;

/** What a command works with: threads, memory, temporary files, checkpoints, a log, and outputs that appear at once. */
public final class Run {
    public interface IoConsumer<T> {
        void accept(T target) throws IOException;
    }

    private static final int BUFFER_BYTES = 1 << 16;

    /** A run is given up only if it has less than this share of its estimated arrays, as an estimate may be high. */
    private static final double LEAST_SHARE_OF_ESTIMATE = 0.6;

    private static final AtomicInteger TEMP_FILES = new AtomicInteger();

    private final Resources resources;
    private final Workers workers;
    private final MemoryBudget memory;
    private final Path tempDir;
    private final OutputFolder folder;
    private final Journal journal;
    private final Queue<SpillFile> spills;
    private final @Nullable Checkpoints checkpoints;

    Run(
            Resources resources,
            MemoryBudget memory,
            WorkFolder work,
            OutputFolder folder,
            Journal journal,
            @Nullable Step step) {
        this.resources = resources;
        workers = new Workers(resources.threads());
        this.memory = memory;
        this.folder = folder;
        this.journal = journal;
        tempDir = work.temp();
        spills = new ConcurrentLinkedQueue<>();
        checkpoints = new Checkpoints(work.checkpoints(), this, journal, step);
    }

    private Run(Run outer) {
        resources = outer.resources;
        workers = outer.workers;
        memory = outer.memory;
        folder = outer.folder;
        journal = new Journal(null);
        tempDir = outer.tempDir;
        spills = outer.spills;
        checkpoints = null;
    }

    /** This run's threads, memory and folders for work inside a stage: it logs nothing and keeps no checkpoints. */
    public Run quiet() {
        return new Run(this);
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

    /** Logs what the process will take with arrays of about this size, and ends a run that is sure not to fit. */
    public void expectArrays(long bytes) {
        long total = bytes + resources.overheadBytes();
        if (LEAST_SHARE_OF_ESTIMATE * bytes > memory.limitBytes()) {
            throw new MemoryLimitException("about", total, resources.memoryBytes());
        }
        String estimate = "the run will need about " + Units.bytes(total) + " of memory";
        log(bytes > memory.limitBytes() ? "warning: " + estimate + ", and may stop at its limit" : estimate);
    }

    /** A folder of this run's own, deleted when it ends. */
    public Path tempDir() {
        return tempDir;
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

    void closeSpills() {
        spills.forEach(SpillFile::close);
    }

    public void log(String message) {
        journal.log(message);
    }

    /** Logs something that a user of the results should know, and keeps it for the summary and the report. */
    public void warn(String message) {
        log("warning: " + message);
        journal.addWarning(message);
    }

    public List<String> warnings() {
        return journal.warnings();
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
        return checkpoints == null ? compute.get() : checkpoints.loadOrCompute(name, compute, save, load);
    }

    /**
     * Does a stage that can be split over jobs. A whole run just does the {@code work} for {@link Share#ALL}. A share's
     * job does the work for its share, calls {@code save} and ends. A run that finds all the shares saved calls
     * {@code merge} on each, in order, and does no work.
     */
    public void scatter(
            String name, Consumer<Share> work, Consumer<Checkpoint.Writer> save, Consumer<Checkpoint.Reader> merge) {
        if (checkpoints == null) {
            work.accept(Share.ALL);
        } else {
            checkpoints.scatter(name, work, save, merge);
        }
    }

    /** Fails now, before any work, if one of these outputs could not be written later. */
    public void requireFree(List<String> fileNames) {
        fileNames.forEach(folder::requireFree);
    }

    /** The path at which to write an output file. It is renamed to {@code fileName} when the run has succeeded. */
    public Path output(String fileName) {
        return folder.stage(fileName);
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
