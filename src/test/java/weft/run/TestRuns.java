package weft.run;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Runs for tests. */
public final class TestRuns {
    private TestRuns() {}

    /** Calls {@code body} with a quiet run of 1 GiB in a folder that is deleted afterwards. */
    public static <T> T call(int threads, Function<Run, T> body) {
        try {
            Path folder = Files.createTempDirectory("weft-test");
            try {
                return call(folder, threads, run -> body.apply(run.quiet()));
            } finally {
                WorkFolder.deleteTree(folder);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Calls {@code body} with a run of 1 GiB whose outputs replace those in {@code folder}. */
    public static <T> T call(Path folder, int threads, Function<Run, T> body) {
        List<T> result = new ArrayList<>();
        Runner.execute(
                new Request("test", Map.of(), List.of()),
                new Destination(folder, new Naming("test", "", false), null, true, false, null),
                new Resources(threads, Units.GIB, "the test"),
                run -> result.add(body.apply(run)));
        return result.getFirst();
    }
}
