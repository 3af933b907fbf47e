package weft.train;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.cli.Weft;
import weft.run.InputException;

class MisassemblyTrainingTest {
    @TempDir
    private Path folder;

    @Test
    void aModelTrainedOnAFewGenomesLoadsInEvaluate() throws IOException {
        String model = folder.resolve("model").toString();
        String training =
                "train misassembly --genomes testdata/refs --communities 1 --community-size 0.1 --epochs 1 -t 1 -o";
        assertEquals(0, Weft.execute((training + " " + model).split(" ")));
        assertTrue(Files.readString(Path.of(model, "summary.json")).contains("validation examples are of one class"));
        Path out = folder.resolve("out");
        String genome;
        try (Stream<Path> genomes = Files.list(Path.of("testdata/refs"))) {
            genome = genomes.sorted().findFirst().orElseThrow().toString();
        }
        assertEquals(
                0, Weft.execute("evaluate", genome, "-r", "testdata/R1.fq.gz", "--model", model, "-o", out.toString()));
        assertTrue(
                Files.readAllLines(out.resolve("scores.tsv")).get(1).matches(".*\t[01]\\.\\d+\t(ok|misassembled)\t.*"));
    }

    @Test
    void anIncompleteAssemblyFolderIsNamed() throws IOException {
        Files.createDirectories(folder.resolve("sample/references"));
        String message = assertThrows(InputException.class, () -> Specimens.folders(folder))
                .getMessage();
        assertTrue(String.valueOf(message).contains("sample needs contigs.fa"), message);
    }
}
