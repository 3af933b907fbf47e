package weft.graph;

import weft.seq.Packed;
import weft.seq.Read;

/** One thread's scan along a read for k-mers that a {@link SeedIndex} holds, a stride of positions at a time. */
final class Seeder {
    static final int NO_SEED = -1;

    private final SeedIndex index;
    private final SeedIndex.Hits hits;
    private final long[] kmers = new long[SeedIndex.STRIDE];
    private int hitCount;

    Seeder(SeedIndex index, int maxHits) {
        this.index = index;
        hits = new SeedIndex.Hits(maxHits);
    }

    /** The first position in {@code [from, to)} whose k-mer is held, or {@link #NO_SEED}. */
    int next(Read read, int from, int to) {
        int limit = Math.min(to, read.length() - index.k() + 1);
        for (int at = from; at < limit; at += kmers.length) {
            int count = Math.min(kmers.length, limit - at);
            for (int i = 0; i < count; i++) {
                kmers[i] = read.bases(0, at + i) & Packed.mask(index.k());
            }
            for (int likely = index.screen(kmers, count); likely != 0; likely &= likely - 1) {
                int i = Integer.numberOfTrailingZeros(likely);
                hitCount = index.find(kmers[i], hits);
                if (hitCount > 0) {
                    return at + i;
                }
            }
        }
        return NO_SEED;
    }

    SeedIndex.Hits hits() {
        return hits;
    }

    int hitCount() {
        return hitCount;
    }
}
