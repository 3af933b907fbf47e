package weft.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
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
 * A run's results in its output folder, which may have other people's files in it.
 *
 * <p>Outputs are staged, and so is the summary that lists them. It is written before the first of them is renamed into
 * place, and is renamed last itself. So wherever a run is killed, one summary or the other tells which files are ours.
 */
final class OutputFolder {
    static final String SUMMARY = "summary.json";

    private static final String FINGERPRINT_FIELD = "fingerprint";

    /** Each output's size in bytes, by name. */
    private static final String OUTPUTS_FIELD = "outputs";

    private final Destination destination;
    private final List<Path> inputs;
    private final String fingerprint;
    private final Path folder;
    private final Path staging;
    private final TreeSet<String> outputs = new TreeSet<>();

    OutputFolder(Destination destination, List<Path> inputs, String fingerprint, Path staging) {
        this.destination = destination;
        this.inputs = inputs;
        this.fingerprint = fingerprint;
        this.staging = staging;
        folder = destination.folder();
    }

    Naming naming() {
        return destination.naming();
    }

    /** Whether this very request has finished here, with all its outputs still whole. */
    boolean isFinished() throws IOException {
        JsonNode summary = readSummary(folder);
        for (Map.Entry<String, JsonNode> output : summary.path(OUTPUTS_FIELD).properties()) {
            Path file = folder.resolve(output.getKey());
            if (!Files.isRegularFile(file)
                    || Files.size(file) != output.getValue().asLong(-1)) {
                return false;
            }
        }
        return isOurs(summary);
    }

    void requireReplaceable() {
        if (Files.exists(folder.resolve(SUMMARY)) && !isOurs(readSummary(folder)) && !destination.force()) {
            throw new InputException(folder + " holds the results of another command, or of other inputs:"
                    + " choose another -o, or replace them with --force");
        }
    }

    /** Deletes the results of earlier runs, finished or half renamed. */
    void clear() throws IOException {
        Path root = folder.toAbsolutePath().normalize();
        List<Path> files = Stream.of(readSummary(folder), readSummary(staging))
                .filter(summary -> summary.has(FINGERPRINT_FIELD))
                .flatMap(summary -> summary.path(OUTPUTS_FIELD).propertyNames().stream())
                .map(name -> root.resolve(name).normalize())
                .filter(file -> file.startsWith(root) && Files.isRegularFile(file))
                .toList();
        for (Path file : files) {
            requireNotInput(file);
        }
        for (Path file : files) {
            Files.deleteIfExists(file);
        }
        Files.deleteIfExists(folder.resolve(SUMMARY));
        WorkFolder.deleteTree(staging);
        Files.createDirectory(staging);
    }

    /** Refuses an output that would replace an input, or without {@code --force} a file that is not ours. */
    void requireFree(String output) {
        Path file = folder.resolve(naming().fileName(output));
        requireNotInput(file);
        if (Files.isDirectory(file)) {
            throw new InputException(file + " is a folder, where the run has to write a file: choose another -o");
        }
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !destination.force()) {
            throw new InputException(file + " exists already: choose another -o, or replace it with --force");
        }
    }

    /** Where to write an output until the run finishes. */
    synchronized Path stage(String output) {
        requireFree(output);
        String name = naming().fileName(output);
        outputs.add(name);
        Path staged = staging.resolve(name);
        try {
            PathUtils.createParentDirectories(staged);
        } catch (IOException e) {
            throw InputException.writing(staged, e);
        }
        return staged;
    }

    /** Completes the summary, and renames the outputs into place. */
    void publish(Map<String, Object> summary) throws IOException {
        Map<String, Long> sizes = new TreeMap<>();
        for (String name : outputs) {
            sizes.put(name, Files.size(staging.resolve(name)));
        }
        summary.put(OUTPUTS_FIELD, sizes);
        summary.put(FINGERPRINT_FIELD, fingerprint);
        Files.writeString(staging.resolve(SUMMARY), Json.MAPPER.writeValueAsString(summary) + "\n");
        for (String name : Stream.concat(outputs.stream(), Stream.of(SUMMARY)).toList()) {
            PathUtils.createParentDirectories(folder.resolve(name));
            Files.move(staging.resolve(name), folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        }
    }

    private boolean isOurs(JsonNode summary) {
        return fingerprint.equals(summary.path(FINGERPRINT_FIELD).asString(""));
    }

    /** A summary that is missing, cut short or another program's names no file of ours. */
    private static JsonNode readSummary(Path directory) {
        Path file = directory.resolve(SUMMARY);
        try {
            return Files.isRegularFile(file) ? Json.MAPPER.readTree(file) : MissingNode.getInstance();
        } catch (JacksonException e) {
            return MissingNode.getInstance();
        }
    }

    private void requireNotInput(Path file) {
        for (Path input : inputs) {
            try {
                if (Files.exists(file) && Files.exists(input) && isPartOf(input, file)) {
                    throw new InputException("the run would replace its own input "
                            + (Files.isDirectory(input) ? file : input) + ": choose another -o");
                }
            } catch (IOException e) {
                throw InputException.reading(input, e);
            }
        }
    }

    /** An input folder's files are inputs too, unless they lie in an output folder that was put inside it. */
    private boolean isPartOf(Path input, Path file) throws IOException {
        if (!Files.isDirectory(input)) {
            return Files.isSameFile(input, file);
        }
        return file.toRealPath().startsWith(input.toRealPath())
                && input.toRealPath().startsWith(folder.toRealPath());
    }
}
