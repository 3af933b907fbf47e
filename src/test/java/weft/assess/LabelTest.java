package weft.assess;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import weft.assess.Label.Breakpoint;
import weft.assess.References.Replicon;
import weft.seq.Bases;

class LabelTest {
    private static final int LENGTH = 10_000;
    private static final Replicon CHROMOSOME = new Replicon(0, 0, 100_000);
    private static final Replicon PLASMID = new Replicon(1, 0, 20_000);
    private static final Replicon STRANGER = new Replicon(2, 1, 80_000);
    private static final Alignment LEFT = exact(0, 5000, CHROMOSOME, 95_000, false);

    private static Alignment exact(int start, int end, Replicon replicon, int at, boolean reverse) {
        return new Alignment(start, end, reverse, replicon, at, at + end - start, 0, 0, 1);
    }

    private static Label label(Alignment... alignments) {
        return Label.of("contig", LENGTH, NRuns.NONE, List.of(alignments));
    }

    private static List<Join> kinds(Replicon replicon, int at, boolean reverse) {
        return label(LEFT, exact(5000, LENGTH, replicon, at, reverse)).breakpoints().stream()
                .map(Breakpoint::kind)
                .toList();
    }

    @Test
    void tellsTheKindsApartAndLetsAContigCrossTheOrigin() {
        assertEquals(List.of(), kinds(CHROMOSOME, 0, false));
        assertEquals(List.of(), kinds(CHROMOSOME, 1000, false));
        assertEquals(List.of(Join.RELOCATION), kinds(CHROMOSOME, 1001, false));
        assertEquals(List.of(Join.INVERSION), kinds(CHROMOSOME, 0, true));
        assertEquals(List.of(Join.TRANSLOCATION), kinds(PLASMID, 0, true));
        assertEquals(List.of(Join.BETWEEN_GENOMES), kinds(STRANGER, 0, false));
        assertEquals(1, label(LEFT, exact(5000, LENGTH, CHROMOSOME, 500, false)).localMisassemblies());
        assertFalse(label(exact(0, 5000, CHROMOSOME, 9000, true), exact(5000, LENGTH, CHROMOSOME, 4000, true))
                .misassembled());
    }

    @Test
    void aBreakpointCoversTheSharedRepeat() {
        Label label = label(LEFT, exact(4700, LENGTH, STRANGER, 0, false));
        assertEquals(List.of(new Breakpoint(4700, 5000, Join.BETWEEN_GENOMES)), label.breakpoints());
        assertEquals(LENGTH, label.alignedBases());
        assertEquals(1, label.genome());
        assertTrue(label.chimeric());
    }

    @Test
    void forgivesWhatMetaQuastForgives() {
        Alignment closeStrain = new Alignment(0, LENGTH, false, STRANGER, 0, LENGTH, 100, 0, 0.99);
        assertFalse(
                label(LEFT, exact(5000, LENGTH, PLASMID, 0, false), closeStrain).misassembled(),
                "one alignment explains it");
        assertFalse(
                label(exact(0, 9800, CHROMOSOME, 0, false), exact(9800, LENGTH, STRANGER, 0, false))
                        .misassembled(),
                "a short tail");
        assertFalse(
                label(exact(0, 2000, CHROMOSOME, 0, false), exact(2000, 4000, STRANGER, 0, false))
                        .misassembled(),
                "mostly unaligned");
        byte[] scaffold = new byte[LENGTH];
        Arrays.fill(scaffold, 5000, 5010, Bases.N);
        List<Alignment> overGap = List.of(LEFT, exact(5010, LENGTH, CHROMOSOME, 4000, false));
        assertFalse(Label.of("scaffold", LENGTH, NRuns.of(scaffold), overGap).misassembled());
        assertTrue(Label.of("contig", LENGTH, NRuns.NONE, overGap).misassembled());
    }

    @Test
    void measuresCreditEachGenomeBaseOnce() {
        List<Label> labels = List.of(
                label(exact(0, LENGTH, CHROMOSOME, 0, false)),
                label(exact(0, 6000, CHROMOSOME, 6000, false), exact(6000, LENGTH, STRANGER, 0, false)),
                Label.of("stray", 1000, NRuns.NONE, List.of()));
        Map<String, Number> measures = Measures.of(labels, Block.credit(labels), 24_000);
        Map.<String, Number>ofEntries(
                        Map.entry("n50", 10_000),
                        Map.entry("genome_fraction", 66.667),
                        Map.entry("binnable_fraction", 58.333),
                        Map.entry("nga50", 4000),
                        Map.entry("aunga", (10_000L * 10_000 + 4000 * 4000 + 2000 * 2000) / 24_000),
                        Map.entry("between_genomes", 1),
                        Map.entry("chimeric_length_pct", 47.619),
                        Map.entry("duplication", 1.25),
                        Map.entry("unaligned_bases", 1000L))
                .forEach((name, value) -> assertEquals(value, measures.get(name), name));
    }

    @Test
    void nLenIsTheLengthAtWhichTheLongestReachX() {
        Lengths lengths = new Lengths(Arrays.stream(new int[] {20, 50, 30}));
        assertEquals(
                List.of(50, 50, 30, 30, 20, 0),
                Stream.of(0, 50, 51, 80, 100, 101).map(lengths::lengthAt).toList());
    }
}
