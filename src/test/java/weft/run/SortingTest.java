package weft.run;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class SortingTest {
    @Property(tries = 12, seed = "1")
    void givesTheOrderOfAStableSort(
            @ForAll long seed,
            @ForAll @IntRange(max = 150_000) int size,
            @ForAll @IntRange(min = 1, max = 62) int keyBits) {
        long[] values =
                new Random(seed).longs(size, -1L << keyBits, 1L << keyBits).toArray();
        int[] expected = IntStream.range(0, size)
                .boxed()
                .sorted(Comparator.comparingLong(i -> values[i]))
                .mapToInt(i -> i)
                .toArray();
        try (Scope scope = new MemoryBudget(Units.GIB).scope()) {
            LongArray keys = scope.longs(0);
            keys.append(values, 0, size);
            int[] order = new int[size];
            Sorting.order(keys, scope, new Workers(3)).read(0, order, 0, size);
            assertArrayEquals(expected, order);
        }
    }
}
