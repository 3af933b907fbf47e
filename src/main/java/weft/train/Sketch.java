package weft.train;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;

/** A fixed share of a genome's k-mers, chosen by hash, from which to estimate how far two genomes have diverged. */
final class Sketch {
    private static final int K = 21;
    /** One k-mer in 1,024 is kept. */
    private static final int SAMPLING_BITS = 10;
    /** Fewer shared k-mers than this are chance, or one mobile element. */
    private static final int MIN_SHARED = 5;

    private final long[] hashes;

    Sketch(List<byte[]> replicons) {
        LongArrayList kept = new LongArrayList();
        for (byte[] codes : replicons) {
            long forward = 0;
            long reverse = 0;
            for (int i = 0; i < codes.length; i++) {
                forward = (forward << 2 | (codes[i] & 3)) & ((1L << 2 * K) - 1);
                reverse = reverse >>> 2 | (3L - (codes[i] & 3)) << 2 * (K - 1);
                long hash = HashCommon.murmurHash3(Math.min(forward, reverse));
                if (hash >>> Long.SIZE - SAMPLING_BITS == 0 && i >= K - 1) {
                    kept.add(hash);
                }
            }
        }
        hashes = kept.longStream().sorted().distinct().toArray();
    }

    /** About the share of bases that differ (the Mash distance), or 1 for genomes that share next to nothing. */
    double distance(Sketch other) {
        int shared = 0;
        for (int i = 0, j = 0; i < hashes.length && j < other.hashes.length; ) {
            int order = Long.compare(hashes[i], other.hashes[j]);
            shared += order == 0 ? 1 : 0;
            i += order <= 0 ? 1 : 0;
            j += order >= 0 ? 1 : 0;
        }
        return shared < MIN_SHARED ? 1 : -Math.log(2.0 * shared / (hashes.length + other.hashes.length)) / K;
    }
}
