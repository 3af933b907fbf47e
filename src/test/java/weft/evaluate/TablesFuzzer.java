package weft.evaluate;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import weft.run.InputException;
import weft.run.MemoryBudget;
import weft.run.Scope;
import weft.run.Units;
import weft.simulate.CommunityTable;
import weft.simulate.GenomeFolder;
import weft.simulate.Member;
import weft.simulate.TaxonReport;

/** For .ci/fuzz, in a scratch folder: any bytes are a usable table of each kind, or are refused by name. */
public final class TablesFuzzer {
    private static GenomeFolder genomes;
    private static ContigFile contigs;

    private TablesFuzzer() {}

    public static void fuzzerInitialize() throws IOException {
        Path folder = Files.createDirectories(Path.of("genomes"));
        Files.writeString(folder.resolve("a.fa"), ">a Escherichia coli\nACGT\n>b\nAC\n");
        Files.writeString(folder.resolve("b.fa"), ">b\nACGT\n");
        genomes = new GenomeFolder(folder);
        contigs = new ContigFile(folder.resolve("a.fa"), new MemoryBudget(Units.GIB).scope());
    }

    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        Files.deleteIfExists(Path.of("table"));
        Path file = Files.write(Path.of("table"), bytes);
        readOrRefuse(() -> assertUsable(CommunityTable.read(file, genomes)));
        readOrRefuse(() -> assertUsable(TaxonReport.read(file, genomes, _ -> {})));
        try (Scope scope = new MemoryBudget(Units.GIB).scope()) {
            readOrRefuse(() -> new BinTable(file, contigs, scope));
        }
    }

    private static void assertUsable(List<Member> members) {
        assertTrue(members.stream().anyMatch(member -> member.depth() > 0));
        assertTrue(members.stream().allMatch(member -> Double.isFinite(member.depth()) && member.depth() >= 0));
    }

    private static void readOrRefuse(Runnable read) {
        try {
            read.run();
        } catch (InputException e) {
            assertTrue(String.valueOf(e.getMessage()).contains("table"), e.getMessage());
        }
    }
}
