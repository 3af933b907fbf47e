package weft.run;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a run tells about itself: time-stamped lines in the log and on stderr, and the figures for its summary. */
final class Journal {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT);

    /** Returns to the start of the line and erases a progress bar there. */
    static final String CLEAR_LINE = "\r\u001b[K";

    private static final String WARNINGS = "warnings";

    private final @Nullable Path logFile;
    private final boolean terminal;
    private final Map<String, Object> figures = new LinkedHashMap<>();
    private final List<Stage.Cost> stages = new ArrayList<>();

    /** A journal without a log file is silent. */
    Journal(@Nullable Path logFile) {
        this.logFile = logFile;
        terminal = logFile != null && ProcessUse.stderrIsTerminal();
    }

    boolean showsBars() {
        return terminal;
    }

    synchronized void log(String message) {
        if (logFile == null) {
            return;
        }
        String line = stamp(message);
        System.err.print(terminal ? CLEAR_LINE + line : line);
        try {
            append(logFile, line);
        } catch (IOException e) {
            throw InputException.writing(logFile, e);
        }
    }

    /** Ends the log file with the reason why the run fails, and returns it. The command line shows it on stderr. */
    synchronized RuntimeException failure(RuntimeException reason) {
        try {
            append(Objects.requireNonNull(logFile), stamp("error: " + reason.getMessage()));
        } catch (IOException e) {
            reason.addSuppressed(e);
        }
        return reason;
    }

    private static String stamp(String message) {
        return TIME.format(LocalDateTime.now(ZoneId.systemDefault())) + "  " + message + "\n";
    }

    private static void append(Path file, String line) throws IOException {
        Files.write(file, line.getBytes(StandardCharsets.UTF_8), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    synchronized void put(String key, Object value) {
        figures.put(key, value);
    }

    synchronized Map<String, Object> figures() {
        return new LinkedHashMap<>(figures);
    }

    /** Warnings are among the figures, so they travel with checkpoints. */
    synchronized void addWarning(String message) {
        put(
                WARNINGS,
                Stream.concat(warnings().stream(), Stream.of(message))
                        .distinct()
                        .toList());
    }

    synchronized List<String> warnings() {
        return List.of(Json.MAPPER.convertValue(figures.getOrDefault(WARNINGS, List.of()), String[].class));
    }

    synchronized void add(Stage.Cost cost) {
        stages.add(cost);
    }

    synchronized List<Stage.Cost> stages() {
        return List.copyOf(stages);
    }
}
