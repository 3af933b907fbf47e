package weft.seq;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import weft.run.ByteArray;
import weft.run.MemoryBudget;
import weft.run.Scope;
import weft.run.Units;

class SequencesTest {
    @Property(tries = 50, seed = "1")
    void eitherStrandReadsBackFromAnyOffset(@ForAll long seed, @ForAll @IntRange(min = 1, max = 200) int length) {
        Random random = new Random(seed);
        String bases = TestDna.random(random, length);
        try (Scope scope = new MemoryBudget(Units.MIB).scope()) {
            Sequences sequences = new Sequences(scope);
            sequences.reserve(random.nextInt(100));
            assertReadsBack(sequences, bases, random.nextInt(length));
        }
    }

    @Test
    void positionsGoPastTwoToTheThirtyFirst() {
        try (Scope scope = new MemoryBudget(4 * Units.GIB).scope()) {
            Sequences sequences = new Sequences(scope);
            sequences.reserve(Integer.MAX_VALUE - 1000);
            sequences.reserve(5000);
            assertReadsBack(sequences, TestDna.random(new Random(1), 100), 7);
            long position = sequences.position(2);
            assertTrue(position > Integer.MAX_VALUE);
            ByteArray perBase = scope.bytes(sequences.positions());
            perBase.set(position, (byte) 5);
            assertEquals(5, perBase.get(position));
            assertEquals(0, perBase.get(position - (1L << 31)));
        }
    }

    private static void assertReadsBack(Sequences sequences, String bases, int offset) {
        int index = sequences.add(TestDna.codes(bases), bases.length());
        byte[] codes = new byte[bases.length() - offset];
        sequences.read(2 * index, offset, codes.length, codes, 0);
        assertEquals(bases.substring(offset), TestDna.letters(codes));
        sequences.read(2 * index + 1, offset, codes.length, codes, 0);
        assertEquals(TestDna.reverseComplement(bases).substring(offset), TestDna.letters(codes));
    }

    @Test
    void anyRangeOfCodesIsReverseComplementedAsBaseByBase() {
        Random random = new Random(1);
        for (int length = 0; length < 50; length++) {
            byte[] codes = new byte[length + 2];
            for (int i = 0; i < codes.length; i++) {
                codes[i] = (byte) random.nextInt(Bases.N + 1);
            }
            byte[] expected = codes.clone();
            for (int i = 1; i <= length; i++) {
                expected[i] = Bases.complement(codes[length + 1 - i]);
            }
            Bases.reverseComplement(codes, 1, length + 1);
            assertArrayEquals(expected, codes);
        }
    }
}
