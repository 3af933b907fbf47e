package weft.simulate;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import weft.cli.Weft;
import weft.run.TestRuns;
import weft.seq.TestDna;

class SimulationTest {
    private static final int READ = 100;
    private static final int SEED = 20;
    private static final int PAIRS = 6000;

    private record Pair(String first, String qualities, String second) {}

    @TempDir
    Path folder;

    private final Random random = Random.from(new SplittableRandom(1));
    private String genome = TestDna.random(random, 30_000);
    private Path genomes;

    @BeforeEach
    void makeFolder() throws IOException {
        genomes = Files.createDirectory(folder.resolve("genomes"));
    }

    private List<Pair> simulate(Profile profile, double errorScale, Artefacts artefacts) throws IOException {
        Files.writeString(genomes.resolve("one.fa"), ">x\n" + genome + "\n");
        Member member = Member.of("one", 2.0 * READ * PAIRS / genome.length());
        Sequencing sequencing = new Sequencing(profile, READ, 300, 20, errorScale, artefacts);
        return TestRuns.call(2, run -> {
            try (Simulation.Sample sample =
                    new Simulation(new GenomeFolder(genomes), List.of(member), sequencing, 1).sample(run)) {
                List<String> first = Files.readAllLines(sample.reads().files().getFirst());
                List<String> second = Files.readAllLines(sample.reads().files().getLast());
                return IntStream.range(0, first.size() / 4)
                        .mapToObj(i -> new Pair(first.get(4 * i + 1), first.get(4 * i + 3), second.get(4 * i + 1)))
                        .toList();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private List<Pair> nearlyExact(Artefacts artefacts) throws IOException {
        return simulate(Profile.HISEQ, 0, artefacts);
    }

    /** Where each seed starts on the circle: its position on the forward strand, or the complement of that on the other. */
    private Map<String, Integer> seeds() {
        Map<String, Integer> seeds = new HashMap<>();
        String circle = genome + genome.substring(0, SEED);
        for (int i = 0; i < genome.length(); i++) {
            seeds.put(circle.substring(i, i + SEED), i);
            seeds.put(TestDna.reverseComplement(circle.substring(i, i + SEED)), ~i);
        }
        return seeds;
    }

    /** For each pair whose mates are both found, their two places. */
    private List<int[]> places(List<Pair> pairs) {
        Map<String, Integer> seeds = seeds();
        List<int[]> places = new ArrayList<>();
        for (Pair pair : pairs) {
            Integer first = seeds.get(pair.first.substring(0, SEED));
            Integer second = seeds.get(pair.second.substring(0, SEED));
            if (first != null && second != null) {
                places.add(new int[] {Math.max(first, second), Math.min(first, second)});
            }
        }
        return places;
    }

    private int insert(int[] place) {
        return Math.floorMod(~place[1] + SEED - place[0], genome.length());
    }

    private static <T> double share(List<T> all, Predicate<T> wanted) {
        return (double) all.stream().filter(wanted).count() / all.size();
    }

    private static boolean isOpposed(int[] place) {
        return place[0] >= 0 && place[1] < 0;
    }

    @Test
    void matesFaceEachOtherAtTheInsertAllRoundTheCircle() throws IOException {
        List<Pair> pairs = nearlyExact(Artefacts.NONE);
        List<int[]> places = places(pairs);
        assertEquals(PAIRS, pairs.size());
        assertEquals(1, share(places, SimulationTest::isOpposed));
        assertEquals(300, places.stream().mapToInt(this::insert).average().orElseThrow(), 1);
        assertEquals(0.68, share(places, place -> Math.abs(insert(place) - 300) <= 20), 0.03);
        assertEquals(0.01, share(places, place -> ~place[1] < place[0]), 0.005);
    }

    @ParameterizedTest
    @EnumSource
    void errorsFollowTheQualitiesWhichFallAlongTheRead(Profile profile) throws IOException {
        Map<String, Integer> seeds = seeds();
        String circle = genome + genome;
        double expected = 0;
        int errors = 0;
        long fall = 0;
        for (Pair pair : simulate(profile, 1, Artefacts.NONE)) {
            int start = seeds.getOrDefault(pair.first.substring(0, SEED), -1);
            int[] wrong = start < 0
                    ? new int[READ]
                    : IntStream.range(SEED, READ)
                            .filter(i -> pair.first.charAt(i) != circle.charAt(start + i))
                            .toArray();
            if (wrong.length < 20) {
                errors += wrong.length;
                expected += pair.qualities
                        .chars()
                        .skip(SEED)
                        .mapToDouble(q -> profile.errorChance(q - '!'))
                        .sum();
                fall += pair.qualities.charAt(SEED) - pair.qualities.charAt(READ - 1);
            }
        }
        assertEquals(expected, errors, 4 * Math.sqrt(expected) + 0.1 * expected);
        assertTrue(fall > 0);
    }

    @Test
    void duplicatesRepeatBothEnds() throws IOException {
        Set<String> seen = new HashSet<>();
        List<int[]> places = places(nearlyExact(new Artefacts(0.2, 0, 0, 0, 0, 1, 0, 0)));
        assertEquals(0.2, share(places, place -> !seen.add(Arrays.toString(place))), 0.025);
    }

    @Test
    void chimerasJoinFarPlacesAndFoldBacksTurnRound() throws IOException {
        List<int[]> chimeric = places(nearlyExact(new Artefacts(0, 0.2, 0, 0, 0, 1, 0, 0)));
        assertEquals(0.18, share(chimeric, place -> !isOpposed(place) || insert(place) > 400), 0.025);
        List<int[]> folded = places(nearlyExact(new Artefacts(0, 0, 0.2, 0, 0, 1, 0, 0)));
        assertEquals(0.18, share(folded, place -> !isOpposed(place) && place[0] - place[1] < 700), 0.025);
    }

    @Test
    void shortMoleculesRunIntoTheAdapterAndDeadSignalReadsAsG() throws IOException {
        List<Pair> pairs = nearlyExact(new Artefacts(0, 0, 0, 0, 0, 1, 0.2, 0));
        assertEquals(
                0.17,
                share(
                        pairs,
                        pair -> pair.first.indexOf("AGATCGGAAGAGC") > 0
                                && pair.first.indexOf("AGATCGGAAGAGC") == pair.second.indexOf("AGATCGGAAGAGC")),
                0.025);
        assertEquals(
                0.18,
                share(
                        nearlyExact(new Artefacts(0, 0, 0, 0, 0, 1, 0, 0.2)),
                        pair -> pair.first.endsWith("G".repeat(10))),
                0.025);
    }

    @Test
    void gcBiasStarvesExtremeStretches() throws IOException {
        String poorInGc = random.ints(15_000, 0, 10)
                .mapToObj(i -> "AAAATTTTCG".substring(i, i + 1))
                .reduce("", String::concat);
        genome = genome.substring(0, 15_000) + poorInGc;
        List<int[]> places = places(nearlyExact(new Artefacts(0, 0, 0, 0, 1, 1, 0, 0)));
        double odds = Math.exp(-(0.3 * 0.3 - 0.05 * 0.05) / 0.04);
        assertEquals(odds / (1 + odds), share(places, place -> place[0] >= 15_000), 0.025);
    }

    @Test
    void wavesSpreadTheDepthBeyondChance() throws IOException {
        assertTrue(dispersion(Artefacts.NONE) < 2);
        assertTrue(dispersion(new Artefacts(0, 0, 0, 0.5, 0, 1, 0, 0)) > 8);
    }

    /** The variance over the mean of the fragments in windows, which is 1 by chance. */
    private double dispersion(Artefacts artefacts) throws IOException {
        double[] counts = new double[genome.length() / 500];
        places(nearlyExact(artefacts)).forEach(place -> counts[place[0] / 500]++);
        double mean = Arrays.stream(counts).average().orElseThrow();
        return Arrays.stream(counts)
                        .map(count -> (count - mean) * (count - mean))
                        .average()
                        .orElseThrow()
                / mean;
    }

    @Test
    void depthSlopesFromTheOriginThatGcSkewMarks() throws IOException {
        StringBuilder skewed = new StringBuilder();
        for (int i = 0; i < 300_000; i++) {
            skewed.append((i < 150_000 ? "AACCCGGTT" : "AACCGGGTT").charAt(random.nextInt(9)));
        }
        genome = skewed.toString();
        List<int[]> places = places(nearlyExact(new Artefacts(0, 0, 0, 0, 0, 20, 0, 0)));
        assertTrue(share(places, place -> Math.abs(place[0] - 150_000) < 75_000) > 0.6);
    }

    @Test
    void aStrainHasItsDivergenceAndGainsLosesAndRepeatsSequence() {
        genome = TestDna.random(random, 400_000);
        Map<String, Integer> seeds = seeds();
        String strain = TestDna.letters(Strain.derive(List.of(TestDna.codes(genome)), 0.1, new SplittableRandom(3))
                .getFirst());
        List<Integer> found = IntStream.range(0, strain.length() - SEED)
                .mapToObj(i -> seeds.get(strain.substring(i, i + SEED)))
                .filter(Objects::nonNull)
                .toList();
        // The chance that a seed is untouched, where a patch's rate follows a gamma law of shape 2.
        assertEquals(Math.pow(1 + 0.1 * SEED / 2, -2), (double) found.size() / strain.length(), 0.05);
        assertTrue(IntStream.range(1, found.size())
                        .filter(i -> Math.abs(found.get(i) - found.get(i - 1)) > 1000)
                        .count()
                >= 4);
        assertTrue(found.size() - Set.copyOf(found).size() > 100, "copies of a mobile element");
    }

    @Test
    void theBytesFollowTheSeedAloneAndTheTableRepeatsThem() throws IOException {
        Files.writeString(genomes.resolve("one.fa"), ">x\n" + genome + "\n>tiny\nACGT\n");
        Files.writeString(
                genomes.resolve("two  copy.FASTA"),
                ">y\r\nnnnn" + TestDna.random(random, 9000).toLowerCase(Locale.ROOT) + "\r\n");
        Path first = command("first", "-t", "1", "--pairs", "7000", "--strains", "1");
        Path again = command(
                "again",
                "-t",
                "3",
                "--community",
                first.resolve("community.tsv").toString());
        for (String file : List.of("R1.fq.gz", "R2.fq.gz", "refs.fa", "refs/two_copy.fa", "community.tsv")) {
            assertArrayEquals(Files.readAllBytes(first.resolve(file)), Files.readAllBytes(again.resolve(file)), file);
        }
        Path other = command(
                "other",
                "--seed",
                "2",
                "--community",
                first.resolve("community.tsv").toString());
        assertFalse(Arrays.equals(
                Files.readAllBytes(first.resolve("R1.fq.gz")), Files.readAllBytes(other.resolve("R1.fq.gz"))));
        assertEquals(">one__1", Files.readAllLines(first.resolve("refs.fa")).getFirst());
    }

    private Path command(String name, String... options) {
        List<String> arguments = new ArrayList<>(List.of("simulate", "--artefacts", "--genomes", genomes.toString()));
        arguments.addAll(List.of("-o", folder.resolve(name).toString()));
        arguments.addAll(List.of(options));
        assertEquals(0, Weft.execute(arguments.toArray(String[]::new)));
        return folder.resolve(name);
    }
}
