package weft.train;

import it.unimi.dsi.fastutil.HashCommon;

/**
 * A seeded permutation of {@code [0, size)} that takes no memory: a Feistel network on the next even number of bits,
 * applied again until the result is in range.
 */
record Shuffle(long size, long seed) {
    private static final int ROUNDS = 4;

    long at(long index) {
        int half = (Long.SIZE - Long.numberOfLeadingZeros(size) + 1) / 2;
        long mask = (1L << half) - 1;
        long value = index;
        do {
            for (int round = 0; round < ROUNDS; round++) {
                long right = value & mask;
                long noise = HashCommon.murmurHash3(HashCommon.murmurHash3(seed * ROUNDS + round + 1) + right);
                value = right << half | ((value >>> half ^ noise) & mask);
            }
        } while (value >= size);
        return value;
    }
}
