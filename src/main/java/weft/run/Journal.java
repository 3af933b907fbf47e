package weft.run;

import java.io.IOException;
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
import org.jspecify.annotations.Nullable;

/** What a run tells about itself: time-stamped lines in the log and on stderr, and the figures for its summary. */
final class Journal {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT);

    /** Returns to the start of the line and erases a progress bar there. */
    static final String CLEAR_LINE = "\r\u001b[K";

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
        String line = TIME.format(LocalDateTime.now(ZoneId.systemDefault())) + "  " + message + "\n";
        System.err.print(terminal ? CLEAR_LINE + line : line);
        try {
            Files.writeString(logFile, line, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw InputException.writing(logFile, e);
        }
    }

    synchronized void put(String key, Object value) {
        figures.put(key, value);
    }

    synchronized Map<String, Object> figures() {
        return new LinkedHashMap<>(figures);
    }

    synchronized void add(Stage.Cost cost) {
        stages.add(cost);
    }

    synchronized List<Stage.Cost> stages() {
        return List.copyOf(stages);
    }
}
