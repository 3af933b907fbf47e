package weft.evaluate;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import weft.evaluate.TestAssemblies.Read;
import weft.graph.Placement;
import weft.network.DeepMasedNetwork;
import weft.run.MemoryBudget;
import weft.run.Scope;
import weft.run.Units;
import weft.run.Workers;
import weft.seq.Sequences;

class PileupTest {
    private static final int LENGTH = 3000;
    private static final int READ = 100;

    private static Pileup pileUp(Sequences contigs, List<Placement> reads, Scope scope) {
        Pileup pileup = new Pileup(contigs, scope);
        pileup.gather(consumers -> reads.forEach(consumers.get()), new Workers(1), scope);
        return pileup;
    }

    private static Sequences twoContigs(Random random, Scope scope) {
        return TestAssemblies.contigs(
                scope, TestAssemblies.randomCodes(LENGTH, random), TestAssemblies.randomCodes(LENGTH, random));
    }

    @Property(tries = 5)
    void countsAgreeWithLookingAtEveryRead(@ForAll long seed) {
        Random random = new Random(seed);
        try (Scope scope = new MemoryBudget(Units.GIB).scope()) {
            Sequences contigs = twoContigs(random, scope);
            List<Read> reads = new ArrayList<>();
            random.ints(100, 0, LENGTH - 700).forEach(start -> reads.addAll(Read.pair(1, start, start + 700, READ)));
            List<Read> discordant = new ArrayList<>(Read.pair(1, 50, 2000, READ));
            discordant.add(new Read(1, LENGTH - READ, READ, false, 0, 10, READ));
            discordant.add(new Read(1, 900, READ, false, 1, 600, READ));
            reads.addAll(discordant);
            reads.add(new Read(1, 500, READ, false, Placement.MATE_UNPLACED, 0, 0));
            List<Placement> placements =
                    reads.stream().map(read -> read.on(contigs)).toList();
            int[][] expected = new int[LENGTH][4];
            for (Placement read : placements) {
                read.bases[random.nextInt(READ)] ^= 1;
                read.qualities[random.nextInt(READ)] = 14;
                IntStream.range(0, READ)
                        .filter(i -> read.qualities[i] >= 15)
                        .forEach(i -> expected[read.start() + i][read.bases[i]]++);
            }
            Pileup pileup = pileUp(contigs, placements, scope);
            float[] row = Chunk.fill(new Chunk(1, 0, LENGTH).columns(pileup), new float[Chunk.ROW_SIZE]);
            for (int position = 0; position < LENGTH; position++) {
                int at = position;
                int own = contigs.base(2, at);
                int coverage = Arrays.stream(expected[at]).sum();
                List<Integer> wanted = new ArrayList<>(IntStream.range(0, 4)
                        .mapToObj(base -> base == own ? 1 : 0)
                        .toList());
                Arrays.stream(expected[at]).forEach(wanted::add);
                wanted.addAll(List.of(coverage - expected[at][own], coverage));
                wanted.add((int) discordant.stream()
                        .filter(read -> at >= read.start() && at < read.start() + READ)
                        .count());
                assertEquals(
                        wanted,
                        IntStream.range(0, 11)
                                .mapToObj(channel -> (int) row[channel * DeepMasedNetwork.CHUNK_BASES + at])
                                .toList());
            }
            assertTrue(Float.isNaN(row[LENGTH]) && Float.isNaN(row[Chunk.ROW_SIZE - 1]));
        }
    }

    @Test
    void deepCountsStopAndDoNotWrap() {
        try (Scope scope = new MemoryBudget(Units.GIB).scope()) {
            Sequences contigs = twoContigs(new Random(1), scope);
            Pileup pileup = pileUp(
                    contigs, Collections.nCopies(66_000, Read.single(0, 0, 40).on(contigs)), scope);
            int own = contigs.base(0, 0);
            assertEquals(
                    Pileup.MAX_COUNT,
                    IntStream.range(0, 4).map(base -> pileup.reads(0, 0, base)).sum());
            assertEquals(255, Byte.toUnsignedInt(new Chunk(0, 0, 1).columns(pileup)[1 + own]));
        }
    }

    @Test
    void chunksRunFromTheStartAndShortContigsHaveNone() {
        assertEquals(List.of(new Chunk(3, 0, 10_000), new Chunk(3, 10_000, 10_001)), Chunk.of(3, 10_001));
        assertEquals(List.of(), Chunk.of(3, 999));
    }

    @Property(tries = 20)
    void aShuffleKeepsEveryDinucleotideAndEveryColumn(@ForAll long seed) {
        Random random = new Random(seed);
        byte[] columns = new byte[100 * Chunk.COLUMN_BYTES];
        for (int i = 0; i < 100; i++) {
            columns[i * Chunk.COLUMN_BYTES] = (byte) random.nextInt(4);
            columns[i * Chunk.COLUMN_BYTES + 1] = (byte) i;
        }
        byte[] shuffled = ChunkExplanations.shuffled(columns, random);
        assertFalse(Arrays.equals(columns, shuffled));
        assertEquals(steps(columns), steps(shuffled));
    }

    /** Each column's base and mark, with the base before it. */
    private static List<String> steps(byte[] columns) {
        return IntStream.iterate(Chunk.COLUMN_BYTES, at -> at < columns.length, at -> at + Chunk.COLUMN_BYTES)
                .mapToObj(at -> columns[at - Chunk.COLUMN_BYTES] + " " + columns[at] + " " + columns[at + 1])
                .sorted()
                .toList();
    }
}
