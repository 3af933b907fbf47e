package weft.evaluate;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterProperty;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import weft.evaluate.TestAssemblies.Read;
import weft.graph.Placement;
import weft.run.MemoryBudget;
import weft.run.Scope;
import weft.run.Units;
import weft.seq.Sequences;

class RealignerTest {
    private final Scope scope = new MemoryBudget(Units.MIB).scope();
    private final Sequences contigs = TestAssemblies.contigs(scope, TestAssemblies.randomCodes(1000, new Random(1)));
    private final Placement read = Read.single(0, 200, 100).on(contigs);
    private final Footprint footprint = new Footprint();

    @AfterEach
    @AfterProperty
    void free() {
        scope.close();
    }

    @Test
    void endToEndAndLocalAlignmentsGiveTheSameClip() {
        spoil(85, 100);
        assertEquals(List.of(200, 285, 0, 15), realigned());
        read.blockLength[0] = 80;
        assertEquals(List.of(200, 285, 0, 15), realigned());
    }

    @Test
    void aClipIsNamedByWhatItsTailSpells() {
        IntStream.of(76, 79, 82, 86, 89, 93, 96, 98).forEach(at -> spoil(at, at + 1));
        realigned();
        assertEquals(Clip.DIVERGED, footprint.rightClip);
        contigs.read(0, 700, 25, read.bases, 75);
        realigned();
        assertEquals(Clip.NEARBY, footprint.rightClip);
        contigs.read(1, 700, 25, read.bases, 75);
        realigned();
        assertEquals(List.of(Clip.NONE, Clip.FOREIGN), List.of(footprint.leftClip, footprint.rightClip));
    }

    @Property(tries = 100, seed = "1")
    void theMatchingPartIsKeptHoweverLongTheTailsAre(@ForAll long seed) {
        Random random = new Random(seed);
        int from = random.nextInt(5, 70);
        int to = random.nextInt(from + 25, 96);
        Read.single(0, 200, 100).fill(read, contigs);
        spoil(0, from);
        spoil(to, 100);
        assertEquals(List.of(200 + from, 200 + to, from, 100 - to), realigned());
    }

    @Test
    void aClipOfMatchingBasesIsUndone() {
        read.blocks = 0;
        read.addBlock(30, 230, 70);
        assertEquals(List.of(200, 300, 0, 0), realigned());
        assertTrue(footprint.isExact());
    }

    @Test
    void aTailOfPoorBasesIsNoClip() {
        spoil(0, 20);
        Arrays.fill(read.qualities, 0, 20, (byte) 2);
        assertEquals(List.of(220, 300, 0, 0), realigned());
    }

    @Test
    void anOverhangAtTheContigsEndIsNoClip() {
        Read.single(0, 940, 60).fill(read, contigs);
        read.readLength = 100;
        assertEquals(List.of(940, 1000, 0, 0), realigned());
    }

    @Test
    void aLoneMismatchStaysInItsSlice() {
        spoil(52, 53);
        assertEquals(List.of(200, 300, 0, 0), realigned());
        assertEquals(1 << Footprint.SLICES / 2, footprint.mismatchSlices);
    }

    @Test
    void aReadOfAnotherSequenceIsDropped() {
        System.arraycopy(TestAssemblies.randomCodes(100, new Random(2)), 0, read.bases, 0, 100);
        assertFalse(new Realigner(contigs).realign(read, footprint));
    }

    private void spoil(int from, int to) {
        for (int i = from; i < to; i++) {
            read.bases[i] ^= 1;
        }
    }

    private List<Integer> realigned() {
        assertTrue(new Realigner(contigs).realign(read, footprint));
        return List.of(footprint.start, footprint.end, footprint.leftClipBases, footprint.rightClipBases);
    }
}
