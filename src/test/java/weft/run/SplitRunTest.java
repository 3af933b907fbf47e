package weft.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SplitRunTest {
    private static final List<String> ORDER = List.of("size", "sum", "total");

    @TempDir
    Path out;

    private final List<String> done = new ArrayList<>();
    private List<Path> inputs = List.of();

    @Test
    void eachJobDoesItsOwnPartOnce() throws IOException {
        execute(new Step(ORDER, "size", null));
        for (int index : new int[] {2, 0, 2, 1}) {
            execute(share(index, 3));
        }
        execute(new Step(ORDER, "total", null));
        execute(share(0, 2));
        assertFalse(Files.exists(out.resolve("summary.json")));
        execute(null);
        assertEquals(List.of("size", "66-100", "0-33", "33-66"), done);
        assertEquals("4950", Files.readString(out.resolve("total.txt")));
        assertFalse(Files.exists(out.resolve(".weft")));
    }

    @Test
    void aMissingStepCostsTimeAndChangesNoResult() throws IOException {
        execute(share(1, 2));
        execute(null);
        assertEquals(List.of("size", "50-100", "size", "0-100"), done);
        assertEquals("4950", Files.readString(out.resolve("total.txt")));
    }

    @Test
    void aPipeCannotBeSplit() {
        inputs = List.of(Request.STDIN);
        assertThrows(UsageException.class, () -> execute(share(0, 2)));
    }

    private static Step share(int index, int count) {
        return new Step(ORDER, "sum", new Share(index, count));
    }

    private void execute(@Nullable Step step) {
        Runner.execute(
                new Request("test", Map.of(), inputs),
                new Destination(out, new Naming("test", "", false), null, false, false, step),
                new Resources(1, Units.GIB, "the test"),
                run -> {
                    long size = number(run, "size", () -> {
                        done.add("size");
                        return 100L;
                    });
                    long total = number(run, "total", () -> sum(run, size));
                    run.writeText("total.txt", text -> text.write(Long.toString(total)));
                });
    }

    private static long number(Run run, String name, Supplier<Long> compute) {
        return run.checkpoint(
                name, compute, (value, writer) -> writer.value(value), reader -> reader.value(Long.class));
    }

    private long sum(Run run, long size) {
        long[] sum = {0};
        run.scatter(
                "sum",
                share -> {
                    done.add(share.from(size) + "-" + share.to(size));
                    sum[0] = LongStream.range(share.from(size), share.to(size)).sum();
                },
                writer -> writer.value(sum[0]),
                reader -> sum[0] += reader.value(Long.class));
        return sum[0];
    }
}
