package weft.network;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import weft.run.InputException;
import weft.run.Workers;

class ModelTest {
    private static final Model MODEL = TestNetworks.brieflyTrained(TestNetworks.DENSE);
    private static final float[] ROWS = TestNetworks.rows(TestNetworks.DENSE, 5, 3);

    @TempDir
    Path folder;

    @BeforeEach
    void save() throws IOException {
        Files.write(folder.resolve(Model.DESCRIPTION_FILE), MODEL.descriptionFile());
        Files.write(folder.resolve(Model.WEIGHTS_FILE), MODEL.weightsFile());
    }

    private void use() {
        TestNetworks.predict(Model.load(folder.toString()), ROWS);
    }

    private static void assertRefused(String reason, Executable action) {
        String message = assertThrows(InputException.class, action).getMessage();
        assertTrue(message.contains(reason), message);
    }

    @Test
    void aSavedModelPredictsAsBefore() {
        Model loaded = Model.load(folder.toString());
        assertArrayEquals(TestNetworks.predict(MODEL, ROWS), TestNetworks.predict(loaded, ROWS));
        assertEquals(MODEL.card(), loaded.card());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "\"format\" : 1|\"format\" : 2|needs a newer Weft",
                "\"format\" : 1,||does not describe a Weft model",
                "\"calibration\"|\"other\"|is damaged",
                "\"dense\"|\"java.lang.ProcessBuilder\"|is damaged",
                "\"feature0\",||do not fit its architecture",
                "\"features\" : 20|\"features\" : -30|is damaged",
                "\"features\" : 20|\"features\" : 2000000000|is damaged",
                "\\[ 24, 8 \\]|[ 24, 9 ]|weights do not fit",
                "\"logits\" : \\[ -?|\"logits\" : [ 1|self-check",
                "(?s).{40}$||is damaged"
            })
    void refusesAnEditedDescription(String pattern, String replacement, String reason) throws IOException {
        Path file = folder.resolve(Model.DESCRIPTION_FILE);
        Files.writeString(file, Files.readString(file).replaceFirst(pattern, replacement == null ? "" : replacement));
        assertRefused(reason, this::use);
    }

    @Test
    void refusesDamagedOrMissingWeights() throws IOException {
        byte[] weights = MODEL.weightsFile();
        weights[7] ^= 1;
        Files.write(folder.resolve(Model.WEIGHTS_FILE), weights);
        assertRefused("weights.f16 is damaged", this::use);
        Files.delete(folder.resolve(Model.WEIGHTS_FILE));
        assertRefused("has no weights.f16", this::use);
    }

    @Test
    void refusesAnUnknownNameAndAnotherTask() {
        assertRefused("neither the name of a bundled model nor a folder", () -> Model.load("no-such-model"));
        assertRefused(
                "feature 2 is feature1, where depth is needed",
                () -> MODEL.requireFeatures(List.of("feature0", "depth")));
    }

    static Stream<Architecture> architectures() {
        return Stream.of(TestNetworks.DENSE, TestNetworks.CONVOLUTIONAL);
    }

    @ParameterizedTest
    @MethodSource("architectures")
    void aRowsResultDependsOnNeitherItsPlaceNorTheThreads(Architecture architecture) {
        Model model = TestNetworks.brieflyTrained(architecture);
        int count = 2 * architecture.predictionBatch() + 5;
        int size = architecture.rowSize();
        float[] rows = TestNetworks.rows(architecture, count, 4);
        float[] piecewise = new float[count];
        try (Predictor predictor = model.predictor()) {
            new Workers(3).forRanges(count, 37, (from, to) -> {
                float[] piece = new float[(int) (to - from)];
                predictor.predict(Arrays.copyOfRange(rows, (int) from * size, (int) to * size), piece.length, piece);
                System.arraycopy(piece, 0, piecewise, (int) from, piece.length);
            });
        }
        assertArrayEquals(TestNetworks.predict(model, rows), piecewise);
    }
}
