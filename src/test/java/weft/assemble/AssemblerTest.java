package weft.assemble;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static weft.seq.TestDna.canonical;
import static weft.seq.TestDna.pairs;
import static weft.seq.TestDna.reverseComplement;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import weft.assemble.join.Judge;
import weft.assemble.join.Junctions;
import weft.assemble.layout.Draft;
import weft.assemble.partition.CoverageRule;
import weft.assemble.partition.NetworkJudge;
import weft.assemble.partition.NoPartition;
import weft.network.Model;
import weft.run.IntArray;
import weft.run.Scope;
import weft.run.TestRuns;
import weft.seq.Bases;
import weft.seq.TestDna;
import weft.seq.TestDna.Pair;

class AssemblerTest {
    private final Random random = new Random(1);

    @Test
    void pairsResolveARepeatThatTheyCanSpan() {
        String repeat = dna(120);
        String genome = dna(2000) + repeat + dna(2000) + repeat + dna(2000);
        List<Pair> reads = pairs(genome, 100, 300, 10);
        assertEquals(sorted(genome), contigs(reads, AssemblerTest::network));
        assertEquals(sorted(genome), contigs(reads, CoverageRule::new));
        assertEquals(3, contigs(reads, NoPartition::new).size());
    }

    @Test
    void depthPartitionsASharedStretchThatNoPairSpans() {
        String shared = dna(900);
        String deep = dna(6000) + shared + dna(6000);
        String shallow = dna(6000) + shared + dna(6000);
        List<String> contigs =
                contigs(concat(pairs(deep, 100, 300, 4), pairs(shallow, 100, 300, 20)), AssemblerTest::network);
        assertTrue(contigs.contains(canonical(deep)));
        assertAllWithin(contigs, deep, shallow);
    }

    @Test
    void copiesOfALongRepeatInOneGenomeAreLeftUnjoined() {
        String repeat = dna(1500);
        String genome = dna(3000) + repeat + dna(3000) + repeat + dna(3000) + repeat + dna(3000);
        assertAllWithin(contigs(pairs(genome, 100, 300, 10), AssemblerTest::network), genome);
    }

    @Test
    void contigsOverhangIntoARepeatAndTheirLinksStillSpellTheOverlap() {
        String repeat = dna(1500);
        List<String> own = Stream.generate(() -> dna(5000)).limit(4).toList();
        String genome = String.join(repeat, own);
        assemble(pairs(genome, 100, 300, 5), NoPartition::new, 1, assembly -> {
            List<String> contigs = letters(assembly);
            assertAllWithin(contigs, genome);
            String overhung = repeat.substring(1500 - 75) + own.get(1) + repeat.substring(0, 75);
            assertTrue(contigs.stream().anyMatch(contig -> isWithin(overhung, contig)));
            IntArray links = assembly.contigs().draft().links();
            assertTrue(links.size() > 0);
            for (long at = 0; at < links.size(); at += 3) {
                String shared = segment(assembly, links.get(at + 1)).substring(0, links.get(at + 2));
                assertTrue(segment(assembly, links.get(at)).endsWith(shared));
            }
            return 0;
        });
    }

    @Test
    void strainsTooShallowToPhaseFillEachOthersHoles() {
        String one = dna(6000);
        String other = one;
        for (int at = 70; at < one.length(); at += 110) {
            other = TestDna.substitute(other, at);
        }
        List<Pair> reads =
                concat(pairs(one.substring(0, 4000), 130, 240, 100), pairs(other.substring(2000), 130, 240, 100));
        assertTrue(contigs(reads, NoPartition::new).stream().anyMatch(contig -> contig.length() > 5800));
    }

    @Test
    void strainsArePhasedAndNotMixed() {
        String major = dna(6000);
        String minor = major;
        for (int at = 20; at < major.length(); at += 50 + random.nextInt(100)) {
            minor = TestDna.substitute(minor, at);
        }
        List<String> contigs =
                contigs(concat(pairs(major, 150, 350, 12), pairs(minor, 150, 350, 20)), AssemblerTest::network);
        assertAllWithin(contigs, major, minor);
        for (String strain : List.of(major, minor)) {
            int ownBases = contigs.stream()
                    .filter(contig -> isWithin(contig, strain))
                    .mapToInt(String::length)
                    .sum();
            assertTrue(ownBases > 0.75 * strain.length(), ownBases + " bases");
        }
    }

    @Test
    void readsSeenOnceAreJoinedByOverlapsShorterThanK() {
        String genome = dna(3000);
        assertEquals(sorted(genome), contigs(pairs(genome, 130, 240, 240 - 24), CoverageRule::new));
    }

    @Test
    void errorsAndFoldBackChimerasLeaveNoTrace() {
        String genome = dna(5000);
        List<Pair> reads = new ArrayList<>();
        for (Pair pair : pairs(genome, 100, 300, 5)) {
            reads.add(new Pair(TestDna.substitute(pair.first(), 5 + random.nextInt(90)), pair.second()));
        }
        for (int at = 500; at < 4500; at += 400) {
            String folded = genome.substring(at, at + 150) + reverseComplement(genome.substring(at - 60, at + 90));
            reads.addAll(Collections.nCopies(
                    2,
                    new Pair(
                            folded.substring(100, 200),
                            reverseComplement(folded).substring(0, 100))));
        }
        List<String> contigs = contigs(reads, AssemblerTest::network);
        assertEquals(1, contigs.size());
        assertTrue(isWithin(contigs.getFirst().substring(100, 4900), genome));
    }

    @Test
    void aCircleIsTrimmedFlaggedAndStartsAtOnePointWhereverItsReadsDo() {
        String circle = dna(3000);
        String turned = reverseComplement(circle.substring(1234) + circle.substring(0, 1234));
        Function<Assembly, String> describe = assembly -> assembly.contigs().isCircular(0) + " "
                + new String(assembly.contigs().letters(0), US_ASCII);
        String first =
                assemble(pairs(circle + circle.substring(0, 300), 100, 300, 10), AssemblerTest::network, 1, describe);
        assertEquals("true ".length() + circle.length(), first.length());
        assertEquals(
                first,
                assemble(pairs(turned + turned.substring(0, 300), 100, 300, 10), AssemblerTest::network, 1, describe));
    }

    @Test
    void theUnitOfATandemRepeatIsNoCircle() {
        String genome = dna(3000) + dna(300).repeat(6) + dna(3000);
        long circles = assemble(
                pairs(genome, 100, 300, 7),
                AssemblerTest::network,
                1,
                assembly -> IntStream.range(0, assembly.contigs().count())
                        .filter(assembly.contigs()::isCircular)
                        .count());
        assertEquals(0, circles);
    }

    @Test
    void aDeepSampleGivesTheSameEvidenceInAnyOrder() {
        String repeat = dna(100);
        String genome = dna(400) + repeat + dna(400) + repeat + dna(400);
        List<Pair> reads = new ArrayList<>();
        for (int insert = 240; insert < 360; insert += 20) {
            reads.addAll(pairs(genome, 100, insert, 1));
        }
        Function<Assembly, List<Junctions.Decision>> evidence = assembly -> {
            Junctions junctions = assembly.contigs().draft().junctions();
            return LongStream.range(0, junctions.size())
                    .mapToObj(junctions::get)
                    .toList();
        };
        List<Junctions.Decision> inOrder = assemble(reads, CoverageRule::new, 1, evidence);
        Collections.shuffle(reads, random);
        assertFalse(inOrder.isEmpty());
        assertEquals(inOrder, assemble(reads, CoverageRule::new, 3, evidence));
    }

    @Test
    void pairsScaffoldAcrossAStretchThatNoReadCovers() {
        String genome = dna(4000);
        String hole = genome.substring(2000, 2060);
        List<Pair> reads = pairs(genome, 100, 400, 7).stream()
                .filter(pair -> Stream.of(pair.first(), reverseComplement(pair.second()))
                        .noneMatch(read -> Math.abs(genome.indexOf(read) + 50 - 2030) < 50 + hole.length() / 2))
                .toList();
        int gap = assemble(reads, AssemblerTest::network, 1, assembly -> {
            assertEquals(
                    List.of(2, 1),
                    List.of(assembly.contigs().count(), assembly.scaffolds().count()));
            assertEquals(assembly.subgraphs().of(0), assembly.subgraphs().of(1));
            return assembly.scaffolds().gapAfter(assembly.scaffolds().first(0))
                    + assembly.contigs().length(0)
                    + assembly.contigs().length(1);
        });
        assertEquals(genome.length(), gap);
    }

    @Test
    void theConsensusOfAVeryDeepContigKeepsItsBases() {
        String genome = dna(600);
        List<Pair> reads = new ArrayList<>();
        for (int i = 0; i < 30_000; i++) {
            int start = random.nextInt(genome.length() - 239);
            String first = genome.substring(start, start + 100);
            String second = reverseComplement(genome.substring(start + 140, start + 240));
            reads.add(new Pair(i % 20 == 0 ? TestDna.substitute(first, random.nextInt(100)) : first, second));
        }
        assertTrue(isWithin(
                genome.substring(20, 580), contigs(reads, NoPartition::new).getFirst()));
    }

    @Test
    void depthCountsTheBasesOfBothMates() {
        assertEquals(
                20,
                assemble(pairs(dna(20_000), 100, 150, 10), AssemblerTest::network, 1, assembly -> assembly.depth(0)),
                0.3);
    }

    @Property(tries = 5, seed = "1")
    void shufflingSwappingMatesAndMoreThreadsChangeNoContig(@ForAll long seed) {
        Random draws = new Random(seed);
        String repeat = TestDna.random(draws, 150);
        String genome = TestDna.random(draws, 3000)
                + repeat
                + TestDna.random(draws, 3000)
                + repeat
                + TestDna.random(draws, 500);
        List<Pair> reads = new ArrayList<>();
        for (Pair pair : concat(pairs(genome, 100, 170, 1), pairs(genome, 100, 320, 1))) {
            if (draws.nextInt(50) == 0) {
                reads.add(
                        draws.nextInt(4) == 0
                                ? new Pair(pair.first(), TestDna.substitute(pair.second(), draws.nextInt(100)))
                                : pair);
            }
        }
        List<Pair> turned = new ArrayList<>(reads.stream()
                .map(pair -> draws.nextBoolean() ? pair : new Pair(pair.second(), pair.first()))
                .toList());
        Collections.shuffle(turned, draws);
        assertEquals(
                assemble(reads, AssemblerTest::network, 1, AssemblerTest::letters),
                assemble(turned, AssemblerTest::network, 8, AssemblerTest::letters));
    }

    private static Judge network() {
        return new NetworkJudge(Model.load("partition"));
    }

    private String dna(int length) {
        return TestDna.random(random, length);
    }

    private static void assertAllWithin(List<String> contigs, String... genomes) {
        for (String contig : contigs) {
            assertTrue(Stream.of(genomes).anyMatch(genome -> isWithin(contig, genome)), contig);
        }
    }

    private static boolean isWithin(String contig, String genome) {
        return genome.contains(contig) || genome.contains(reverseComplement(contig));
    }

    private static List<Pair> concat(List<Pair> some, List<Pair> others) {
        return Stream.concat(some.stream(), others.stream()).toList();
    }

    private static List<String> sorted(String... sequences) {
        return Stream.of(sequences).map(TestDna::canonical).sorted().toList();
    }

    private static List<String> contigs(List<Pair> reads, Supplier<Judge> judge) {
        return sorted(assemble(reads, judge, 2, AssemblerTest::letters).toArray(String[]::new));
    }

    private static String segment(Assembly assembly, int oriented) {
        Draft draft = assembly.contigs().draft();
        int connector = (oriented >> 1) - draft.contigs().count();
        byte[] codes = connector < 0
                ? draft.contigs().codes(oriented >> 1)
                : draft.connectors().codes(connector);
        String letters = new String(Bases.decode(codes), US_ASCII);
        return (oriented & 1) == 0 ? letters : reverseComplement(letters);
    }

    private static List<String> letters(Assembly assembly) {
        return IntStream.range(0, assembly.contigs().count())
                .mapToObj(contig -> new String(assembly.contigs().letters(2 * contig), US_ASCII))
                .toList();
    }

    private static <T> T assemble(
            List<Pair> reads, Supplier<Judge> newJudge, int threads, Function<Assembly, T> result) {
        return TestRuns.call(threads, run -> {
            try (Judge judge = newJudge.get();
                    Scope scope = run.memory().scope()) {
                Assembler.Settings settings = new Assembler.Settings(
                        List.of(TestDna.write(run.tempDir(), reads)), null, judge, null, 200, "");
                return result.apply(Assembler.assemble(run, settings, scope));
            }
        });
    }
}
