package weft.run;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunTest {
    private static final long[] VALUES =
            LongStream.range(0, 100_000).map(i -> i * i).toArray();

    @TempDir
    Path root;

    private Path out = Path.of("");
    private Path input = Path.of("");
    private @Nullable Path temp;
    private String k = "31";
    private boolean force;
    private boolean mustContinue;
    private final List<String> computed = new ArrayList<>();

    @BeforeEach
    void makeInput() throws IOException {
        out = root.resolve("new/out put");
        input = Files.writeString(root.resolve("reads"), "ACGT");
    }

    @Test
    void aFinishedRunLeavesOnlyItsResultsAndIsNotRepeated() throws IOException {
        temp = root.resolve("scratch");
        execute(this::pipeline);
        execute(this::pipeline);
        assertEquals(List.of("stage"), computed);
        assertEquals(List.of("result.txt", "summary.json", "weft.log"), list(out));
        assertEquals(List.of(), list(temp));
    }

    @Test
    void aLostResultIsMadeAgain() throws IOException {
        execute(this::pipeline);
        Files.delete(out.resolve("result.txt"));
        execute(this::pipeline);
        assertEquals("k31", Files.readString(out.resolve("result.txt")));
    }

    @Test
    void aFailedRunPublishesNothingAndResumesWithAnotherTempFolder() throws IOException {
        interrupt();
        assertEquals(List.of(".weft", "weft.log"), list(out));
        temp = root.resolve("scratch");
        execute(this::pipeline);
        assertEquals(List.of("stage"), computed);
        assertEquals(
                7,
                Json.MAPPER.readTree(out.resolve("summary.json")).path("reads").asInt());
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "1", "2", "manifest.json"})
    void aDamagedCheckpointIsRedone(String part) throws IOException {
        interrupt();
        Path file = WorkFolder.list(out.resolve(".weft/checkpoints")).getFirst().resolve("stage/" + part);
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length - 1] ^= 1;
        Files.write(file, bytes);
        interrupt();
        Files.delete(file);
        execute(this::pipeline);
        assertEquals(List.of("stage", "stage", "stage"), computed);
    }

    @Test
    void changedInputStartsAgainUnlessToldToContinue() throws IOException {
        interrupt();
        Files.writeString(input, "ACGTT");
        mustContinue = true;
        assertRefused("inputs or options differ", () -> execute(this::pipeline));
        mustContinue = false;
        execute(this::pipeline);
        assertEquals(List.of("stage", "stage"), computed);
    }

    @Test
    void forceStartsAfreshUnlessToldToContinue() {
        interrupt();
        force = true;
        interrupt();
        mustContinue = true;
        execute(this::pipeline);
        assertEquals(List.of("stage", "stage"), computed);
    }

    @Test
    void aRunFromAPipeStartsAgain() {
        input = Request.STDIN;
        interrupt();
        execute(this::pipeline);
        assertEquals(List.of("stage", "stage"), computed);
    }

    @Test
    void otherResultsNeedForceWhichRemovesOnlyOurFiles() throws IOException {
        execute(run -> run.writeText("old.txt", text -> text.write("old")));
        Files.writeString(out.resolve("notes.txt"), "mine");
        k = "21";
        assertRefused("--force", () -> execute(this::pipeline));
        assertEquals(List.of("notes.txt", "old.txt", "summary.json", "weft.log"), list(out));
        force = true;
        execute(this::pipeline);
        assertEquals(List.of("notes.txt", "result.txt", "summary.json", "weft.log"), list(out));
    }

    @Test
    void aUsersFileIsNotOverwrittenUnasked() throws IOException {
        Path mine = Files.writeString(Files.createDirectories(out).resolve("result.txt"), "mine");
        assertRefused("exists already", () -> execute(this::pipeline));
        assertEquals("mine", Files.readString(mine));
        assertEquals(List.of(), computed);
    }

    @Test
    void evenForceSparesAnInput() {
        execute(this::pipeline);
        input = out.resolve("result.txt");
        force = true;
        assertRefused("its own input", () -> execute(_ -> {}));
        assertTrue(Files.exists(input));
    }

    @Test
    void twoRunsCannotShareAFolder() {
        execute(_ -> assertRefused("another run", () -> execute(this::pipeline)));
    }

    @Test
    void aMissingInputIsFoundBeforeAnythingIsMade() {
        input = root.resolve("typo");
        assertRefused("typo: no such file", () -> execute(this::pipeline));
        assertFalse(Files.exists(out));
    }

    @Test
    void aFailedWriteNamesThePath() {
        assertRefused(
                "result.txt: No space left on device",
                () -> execute(run -> run.write("result.txt", _ -> {
                    throw new IOException("No space left on device");
                })));
    }

    @Test
    void anArrayPastTheLimitSaysHowMuchIsNeeded() {
        MemoryLimitException failure = assertThrows(
                MemoryLimitException.class,
                () -> execute(run -> run.memory().scope().bytes(5 * Units.GIB)));
        assertTrue(String.valueOf(failure.getMessage()).contains("at least 5."), failure.getMessage());
    }

    @Test
    void threadsReadBackTheBlocksThatTheyAppend() {
        execute(run -> {
            SpillFile spill = run.spill("blocks");
            run.workers().forRanges(VALUES.length, 20_000, (from, to) -> {
                int count = (int) (to - from);
                long[] back = new long[count];
                spill.read(spill.append(VALUES, (int) from, count), back, 0, count);
                assertArrayEquals(LongStream.range(from, to).map(i -> i * i).toArray(), back);
            });
            assertEquals(VALUES.length, spill.size());
        });
    }

    private record Saved(LongArray array, SpillFile spill) {}

    /** One checkpointed stage and one output. */
    private void pipeline(Run run) {
        run.requireFree(List.of("result.txt"));
        try (Scope scope = run.memory().scope()) {
            Saved saved = run.checkpoint(
                    "stage",
                    () -> {
                        computed.add("stage");
                        run.summary("reads", 7);
                        Saved made = new Saved(scope.longs(0), run.spill("values"));
                        made.array().append(VALUES, 0, VALUES.length);
                        made.spill().append(made.array(), 0, VALUES.length);
                        return made;
                    },
                    (made, writer) -> {
                        writer.array(made.array());
                        writer.spill(made.spill());
                    },
                    reader -> new Saved(reader.array(scope.longs(0)), reader.spill()));
            long[] values = new long[VALUES.length];
            saved.array().read(0, values, 0, values.length);
            assertArrayEquals(VALUES, values);
            saved.array().zero();
            saved.spill().read(0, saved.array(), 0, values.length);
            saved.array().read(0, values, 0, values.length);
            assertArrayEquals(VALUES, values);
        }
        run.writeText("result.txt", text -> text.write("k" + k));
    }

    private void interrupt() {
        assertRefused(
                "interrupted",
                () -> execute(run -> {
                    pipeline(run);
                    throw new InputException("interrupted");
                }));
    }

    private void execute(Consumer<Run> body) {
        Runner.execute(
                new Request("test", Map.of("-k", k), List.of(input)),
                new Destination(out, new Naming("test", "", false), temp, force, mustContinue, null),
                new Resources(3, Units.GIB, "the test"),
                body);
    }

    private static void assertRefused(String phrase, Executable action) {
        String message = Objects.requireNonNull(
                assertThrows(InputException.class, action).getMessage());
        assertTrue(message.contains(phrase), message);
    }

    private static List<String> list(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> folder.relativize(file).toString())
                    .sorted()
                    .toList();
        }
    }
}
