package weft.simulate;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.run.InputException;

class CommunityInputsTest {
    @TempDir
    Path folder;

    private GenomeFolder genomes;

    @BeforeEach
    void writeGenomes() throws IOException {
        Files.writeString(folder.resolve("Bacillus_subtilis_168.fa"), ">a\n" + "ACGT".repeat(25));
        Files.writeString(folder.resolve("GCF_1.fna"), ">NC_1 Escherichia coli K-12, complete\n" + "ACGT".repeat(50));
        genomes = new GenomeFolder(folder);
    }

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("table.txt"), text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Bacillus_subtilis_168\t2.5\nGCF_1\t10",
                "# a comment\n\nBacillus_subtilis_168   2.5\nGCF_1.fna 1e1\n\n",
                "\uFEFFName,Coverage\r\n\"Bacillus subtilis 168\",2.5\r\nGCF_1,10\r\n",
                "Gut sample, May\n;;\ngenome;depth\nBacillus_subtilis_168;2,5\n;;\nGCF_1\u00a0;10;\n",
                "note,genome,depth\n\"wet; cold,\n\"\"dark\"\"\",Bacillus_subtilis_168,2.5\n,GCF_1,10\n",
                "Depth;note;Genome\n2.5;;Bacillus_subtilis_168\n10;deep;GCF_1\n",
                "note\tgenome\tdepth\n\tBacillus_subtilis_168\t2.5\nx\tGCF_1\t10\n"
            })
    void readsATableAsUsersSaveIt(String text) throws IOException {
        assertEquals(
                List.of(Member.of("Bacillus_subtilis_168", 2.5), Member.of("GCF_1", 10)),
                CommunityTable.read(file(text), genomes));
    }

    static Stream<Arguments> badTables() {
        return Stream.of(
                Arguments.of("", "has no rows"),
                Arguments.of("GCF_1\t1\nGCF_1\t2", "line 2: GCF_1 is listed twice"),
                Arguments.of("GCF_2\t1", "has no genome named GCF_2"),
                Arguments.of("GCF_1\t-1", "line 1: the depth must be a number"),
                Arguments.of("GCF_1;2,500", "is '2,500'"),
                Arguments.of("name,coverage\nGCF_1,2,5", "line 2: the row has more cells"),
                Arguments.of("GCF_1,2\n\"B,3\n", "after line 1: a quotation mark is not closed"),
                Arguments.of("GCF_1," + "1".repeat(2 << 20), "longer than the limit"),
                Arguments.of("GCF_1;1.200\nBacillus_subtilis_168;2,5", "others have a decimal comma"),
                Arguments.of("GCF_1\tNaN", "the depth must be a number"),
                Arguments.of("GCF_1\t0", "no genome with a depth above 0"),
                Arguments.of("../out\t1\tGCF_1\t0.01", "cannot name a genome's file"),
                Arguments.of("mutant\t1\tGCF_1\t5", "at most 0.2"),
                Arguments.of("G\0C\0F\0", "not plain text"));
    }

    @ParameterizedTest
    @MethodSource("badTables")
    void namesWhatIsWrongWithATable(String text, String reason) throws IOException {
        Path table = file(text);
        String message = assertThrows(InputException.class, () -> CommunityTable.read(table, genomes))
                .getMessage();
        assertTrue(message.contains(reason), message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                """
                 10.00\t100\t100\tU\t0\tunclassified
                 60.00\t600\t0\tG\t561\t  Escherichia
                 60.00\t600\t400\tS\t562\t    Escherichia coli
                 20.00\t200\t200\tS1\t83333\t      Escherichia coli K-12
                 20.00\t200\t200\tS\t1\t    Bacillus sub
                 10.00\t100\t100\tS\t1423\t    Bacillus subtilis
                """,
                "Run 7\n60 600 400 S 562 Escherichia coli\n10 100 100 S 1423 Bacillus subtilis\n",
                "Run 7\nName;NEW_EST_READS\nEscherichia coli;600\nBacillus subtilis;100\n",
                "60\t600\t400\t9\t8\tS\t562\tEscherichia coli\n10\t100\t100\t9\t8\tS\t1423\tBacillus subtilis\n",
                """
                name\ttaxonomy_id\ttaxonomy_lvl\tkraken_assigned_reads\tadded_reads\tnew_est_reads\tfraction_total_reads
                Bacillus subtilis\t1423\tS\t90\t10\t100\t0.1
                Escherichia coli\t562\tS\t500\t100\t600\t0.6
                """
            })
    void aReportsSpeciesFindTheirGenomesByFileOrHeader(String text) throws IOException {
        assertEquals(
                List.of(Member.of("GCF_1", 3), Member.of("Bacillus_subtilis_168", 1)),
                TaxonReport.read(file(text), genomes, _ -> {}));
    }

    @Test
    void refusesKrakensOutputByReadAndTwoFilesOfOneName() throws IOException {
        Path byRead = file("C\tread1\t562\t150\t562:116\n");
        assertTrue(assertThrows(InputException.class, () -> TaxonReport.read(byRead, genomes, _ -> {}))
                .getMessage()
                .contains("kraken2 --report"));
        Files.writeString(folder.resolve("GCF_1.fa.gz"), "");
        assertThrows(InputException.class, () -> new GenomeFolder(folder));
    }
}
