package weft.evaluate;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import weft.run.InputException;
import weft.run.MemoryBudget;
import weft.run.Scope;
import weft.run.Units;
import weft.seq.FastaReader;

/** For .ci/fuzz, in a scratch folder: any bytes are contigs that come back as written, or are refused by name. */
public final class ContigsFuzzer {
    private ContigsFuzzer() {}

    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        Files.deleteIfExists(Path.of("contigs"));
        Path file = Files.write(Path.of("contigs"), bytes);
        try (Scope scope = new MemoryBudget(Units.GIB).scope()) {
            List<FastaReader.Entry> entries = FastaReader.readAll(file);
            ContigFile contigs = new ContigFile(file, scope);
            for (int contig = 0; contig < entries.size(); contig++) {
                FastaReader.Entry entry = entries.get(contig);
                assertTrue(!entry.name().isEmpty(), "a name");
                assertEquals(entry.header(), contigs.header(contig));
                assertEquals(contig, contigs.indexOf(entry.name()));
                assertArrayEquals(entry.letters(), contigs.letters(contig, 0, entry.letters().length));
            }
        } catch (InputException e) {
            assertTrue(String.valueOf(e.getMessage()).contains("contigs"), e.getMessage());
        }
    }
}
