package weft.run;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * A run's hold on its output folder, which may have other people's files in it.
 *
 * <p>Until the run ends, all but the log lies in the subfolder {@code .weft}: a lock, the request's fingerprint, the
 * checkpoints, the staged outputs and, unless it is elsewhere, the temporary folder. The staged summary lists the
 * outputs. It is written before the first of them is renamed into place, and is renamed last itself. So wherever a run
 * is killed, one summary or the other tells which files are ours.
 */
final class OutputFolder implements AutoCloseable {
    static final String SUMMARY = "summary.json";
    static final String LOG = "weft.log";

    /** The summary's fields that this class reads back. */
    static final String FINGERPRINT_FIELD = "fingerprint";

    static final String OUTPUTS_FIELD = "outputs";

    private final Destination destination;
    private final Request request;
    private final String fingerprint;
    private final Path folder;
    private final Path work;
    private final Path staging;
    private final Path tempLink;
    private final FileChannel lock;
    private final TreeSet<String> outputs = new TreeSet<>();
    private Path temp;

    /** Checks the inputs, then makes and locks the folder. */
    OutputFolder(Destination destination, Request request) throws IOException {
        this.destination = destination;
        this.request = request;
        fingerprint = request.fingerprint();
        folder = destination.folder();
        work = folder.resolve(".weft");
        staging = work.resolve("staged");
        tempLink = work.resolve("temp-folder");
        temp = work.resolve("temp");
        Files.createDirectories(work);
        lock = FileChannel.open(work.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (heldByAnother()) {
            lock.close();
            throw new InputException("another run is writing to " + folder + ": wait for it, or choose another -o");
        }
    }

    private boolean heldByAnother() {
        try {
            return lock.tryLock() == null;
        } catch (OverlappingFileLockException e) {
            return true;
        } catch (IOException e) {
            // Some cluster file systems are mounted without locks. A run must still work there.
            return false;
        }
    }

    String fingerprint() {
        return fingerprint;
    }

    Naming naming() {
        return destination.naming();
    }

    Path log() {
        return folder.resolve(LOG);
    }

    Path checkpoints() {
        return work.resolve("checkpoints");
    }

    Path temp() {
        return temp;
    }

    /** Whether this very request has finished here, with all its outputs still whole. */
    boolean isFinished() throws IOException {
        JsonNode summary = readSummary(folder);
        if (destination.force() || !isOurs(summary)) {
            return false;
        }
        for (Map.Entry<String, JsonNode> output : summary.path(OUTPUTS_FIELD).properties()) {
            Path file = folder.resolve(output.getKey());
            if (!Files.isRegularFile(file) || Files.size(file) != output.getValue().asLong(-1)) {
                return false;
            }
        }
        return true;
    }

    /** Clears away what earlier runs left, but for this request's checkpoints. Returns whether it resumes a run. */
    boolean prepare() throws IOException {
        JsonNode finished = readSummary(folder);
        if (Files.exists(folder.resolve(SUMMARY)) && !isOurs(finished) && !destination.force()) {
            throw new InputException(folder + " holds the results of another command, or of other inputs:"
                    + " choose another -o, or replace them with --force");
        }
        Path marker = work.resolve("fingerprint");
        boolean unfinished = Files.exists(marker);
        boolean mayResume = destination.mustContinue() || !destination.force();
        boolean resumes = unfinished && mayResume && fingerprint.equals(readText(marker));
        if (unfinished && !resumes && destination.mustContinue() && !destination.force()) {
            throw new InputException("cannot continue the run in " + folder
                    + ": its inputs or options differ. Without --continue it starts again");
        }
        deleteTemp();
        if (destination.tempParent() != null) {
            try {
                temp = Files.createTempDirectory(Files.createDirectories(destination.tempParent()), "weft-");
            } catch (IOException e) {
                throw InputException.writing(destination.tempParent(), e);
            }
            Files.writeString(tempLink, temp.toAbsolutePath().toString());
        }
        deleteOutputs(finished);
        deleteOutputs(readSummary(staging));
        Files.deleteIfExists(folder.resolve(SUMMARY));
        deleteTree(staging);
        if (!resumes) {
            deleteTree(checkpoints());
            Files.deleteIfExists(log());
            Files.writeString(marker, fingerprint);
        }
        for (Path made : List.of(staging, checkpoints(), temp)) {
            Files.createDirectories(made);
        }
        return resumes;
    }

    /** Refuses a name whose file would replace an input, or without {@code --force} a file that is not ours. */
    void requireFree(String name) throws IOException {
        Path file = folder.resolve(name);
        requireNotInput(file);
        if (Files.isDirectory(file)) {
            throw new InputException(file + " is a folder, where the run has to write a file: choose another -o");
        }
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !destination.force()) {
            throw new InputException(file + " exists already: choose another -o, or replace it with --force");
        }
    }

    /** Where to write the output of this name until the run finishes. */
    synchronized Path stage(String name) throws IOException {
        requireFree(name);
        outputs.add(name);
        Path staged = staging.resolve(name);
        PathUtils.createParentDirectories(staged);
        return staged;
    }

    /** The staged outputs' sizes in bytes, by name. */
    Map<String, Long> outputSizes() throws IOException {
        Map<String, Long> sizes = new TreeMap<>();
        for (String name : outputs) {
            sizes.put(name, Files.size(staging.resolve(name)));
        }
        return sizes;
    }

    /** Renames the outputs into place, the summary last, and drops the checkpoints. */
    void publish(String summary) throws IOException {
        Files.writeString(staging.resolve(SUMMARY), summary);
        for (String name : Stream.concat(outputs.stream(), Stream.of(SUMMARY)).toList()) {
            PathUtils.createParentDirectories(folder.resolve(name));
            Files.move(staging.resolve(name), folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        }
        deleteTree(checkpoints());
    }

    /** Deletes the temporary files, and the whole subfolder unless there is something to resume from. */
    @Override
    public void close() throws IOException {
        boolean keep;
        try (lock) {
            deleteTemp();
            keep = !Files.exists(folder.resolve(SUMMARY))
                    && (Files.exists(staging.resolve(SUMMARY))
                            || (Files.exists(checkpoints()) && !PathUtils.isEmptyDirectory(checkpoints())));
        }
        if (!keep) {
            deleteTree(work);
        }
    }

    private boolean isOurs(JsonNode summary) {
        return fingerprint.equals(summary.path(FINGERPRINT_FIELD).asString(""));
    }

    private static JsonNode readSummary(Path directory) throws IOException {
        Path file = directory.resolve(SUMMARY);
        try {
            if (Files.isRegularFile(file)) {
                return Json.MAPPER.readTree(readText(file));
            }
        } catch (JacksonException e) {
            // A summary that is cut short, or another program's, names no file of ours.
        }
        return MissingNode.getInstance();
    }

    private void deleteOutputs(JsonNode summary) throws IOException {
        Collection<String> names = summary.has(FINGERPRINT_FIELD) ? summary.path(OUTPUTS_FIELD).propertyNames() : List.of();
        Path root = folder.toAbsolutePath().normalize();
        List<Path> files = names.stream()
                .map(name -> root.resolve(name).normalize())
                .filter(file -> file.startsWith(root) && Files.isRegularFile(file))
                .toList();
        for (Path file : files) {
            requireNotInput(file);
        }
        for (Path file : files) {
            Files.delete(file);
        }
    }

    private void requireNotInput(Path file) throws IOException {
        for (Path input : request.inputs()) {
            if (Files.exists(file) && Files.exists(input) && Files.isSameFile(input, file)) {
                throw new InputException("the run would replace its own input " + input + ": choose another -o");
            }
        }
    }

    private void deleteTemp() throws IOException {
        deleteTree(work.resolve("temp"));
        if (Files.exists(tempLink)) {
            Path elsewhere = Path.of(readText(tempLink).replace("\0", ""));
            if (String.valueOf(elsewhere.getFileName()).matches("weft-\\d+")) {
                deleteTree(elsewhere);
            }
            Files.delete(tempLink);
        }
    }

    private static String readText(Path file) throws IOException {
        return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    }

    static void deleteTree(Path directory) throws IOException {
        if (Files.exists(directory)) {
            PathUtils.deleteDirectory(directory);
        }
    }
}
