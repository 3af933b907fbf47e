package weft.assess;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import weft.cli.Weft;
import weft.run.InputException;
import weft.seq.TestDna;

@EnabledIf(value = "hasMinimap2", disabledReason = "minimap2 is not installed")
public class AssessCommandTest {
    @TempDir
    Path folder;

    private final String deep = TestDna.random(Random.from(new SplittableRandom(1)), 20_000);
    private final String thin = TestDna.random(Random.from(new SplittableRandom(2)), 10_000);

    public static boolean hasMinimap2() {
        try {
            Minimap2.require();
            return true;
        } catch (InputException e) {
            return false;
        }
    }

    @BeforeEach
    void writeGenomes() throws IOException {
        Path references = Files.createDirectory(folder.resolve("genomes"));
        Files.writeString(references.resolve("deep.fa"), ">same\n" + deep);
        Files.writeString(references.resolve("thin.fa"), ">same\n" + thin);
        Files.writeString(references.resolve("community.tsv"), "deep\t30\nthin\t3\n");
    }

    private int assess(String first, String second) throws IOException {
        return Weft.execute(
                "assess",
                Files.writeString(folder.resolve("a.fa"), first).toString(),
                Files.writeString(folder.resolve("b.fa"), second).toString(),
                "--references",
                folder.resolve("genomes").toString(),
                "-o",
                folder.resolve("out").toString());
    }

    private List<String> rows(String file) throws IOException {
        return Files.readAllLines(folder.resolve("out").resolve(file)).stream()
                .skip(1)
                .toList();
    }

    @Test
    void comparesAnAssemblyWithAnEmptyOne() throws IOException {
        String sound = TestDna.substitute(TestDna.reverseComplement(deep.substring(0, 10_000)), 5000);
        String chimera = deep.substring(12_000, 15_000) + thin.substring(0, 5000);
        assertEquals(0, assess(">sound x\n" + sound + "\n>short\nACGT\n>chimera\n" + chimera + "\n", ""));
        List<String> labels = rows("labels.tsv");
        assertEquals(2, labels.size());
        assertEquals("sound\t10000\t0\t\t0\tdeep\t10000\ta", labels.getFirst());
        assertTrue(
                labels.getLast().matches("chimera\t8000\t1\t(299.|3000)-300.:between_genomes\t1\tthin\t8000\ta"),
                labels.getLast());
        assertTrue(rows("measures.tsv").getFirst().startsWith("a\t2\t18000\t10000\t10000\t60"));
        assertTrue(rows("measures.tsv").getLast().startsWith("b\t0\t0\t0\t0\t0\t"));
        assertTrue(rows("depth-bands.tsv").getFirst().startsWith("a\t2-4x\t10000\t3\t1\t8000\t"));
        assertTrue(rows("n-len.tsv").contains("a\t18000\t8000\t0"));
    }

    @Test
    void refusesTwoContigsOfOneName() throws IOException {
        assertEquals(1, assess(">x\n" + thin + "\n>x\n" + deep, ""));
        assertFalse(Files.exists(folder.resolve("out/labels.tsv")));
    }
}
