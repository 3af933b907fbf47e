package weft.run;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessMode;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * What a run is asked to compute. Equal requests give equal results, so they share checkpoints and finished outputs.
 *
 * @param options every option that can change a result, by name
 * @param inputs the files and folders that the options name
 */
public record Request(String command, Map<String, String> options, List<Path> inputs) {
    /** The name that stands for standard input. */
    public static final Path STDIN = Path.of("-");

    public static final String VERSION =
            Objects.requireNonNullElse(Request.class.getPackage().getImplementationVersion(), "unpackaged");

    /**
     * A digest of the version, the options, and each input's place, size and time of change. It checks the inputs
     * without opening them. What a pipe will give cannot be known, so a request with one never equals another.
     */
    String fingerprint() {
        StringBuilder text = new StringBuilder(VERSION + '\0' + command + '\0' + new TreeMap<>(options));
        for (Path input : inputs) {
            try {
                text.append('\0').append(state(input));
            } catch (IOException e) {
                throw InputException.reading(input, e);
            }
        }
        return UUID.nameUUIDFromBytes(text.toString().getBytes(StandardCharsets.UTF_8))
                .toString();
    }

    private static String state(Path input) throws IOException {
        if (input.equals(STDIN)) {
            return UUID.randomUUID().toString();
        }
        input.getFileSystem().provider().checkAccess(input, AccessMode.READ);
        if (!Files.isRegularFile(input) && !Files.isDirectory(input)) {
            return UUID.randomUUID().toString();
        }
        StringBuilder state = new StringBuilder();
        try (Stream<Path> files = Files.walk(input.toRealPath(), 1, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                state.append(file + "\0" + Files.size(file) + "\0" + Files.getLastModifiedTime(file));
            }
        }
        return state.toString();
    }
}
