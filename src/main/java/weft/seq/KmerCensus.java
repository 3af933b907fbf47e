package weft.seq;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/**
 * Estimates, while reads load, how many distinct k-mers occur more than once: the size of the graph to come. It counts
 * only the k-mers that start with one motif on either strand, which word operations find without hashing the others, and
 * of those only the ones with the lowest hashes. The share of all occurrences that have the motif scales the count.
 */
final class KmerCensus {
    private static final int K = 31;

    /** ACTG and its reverse complement CAGT, first base lowest. With each base once, it suits any GC content. */
    private static final int MOTIF = 0b10_11_01_00;

    private static final int REVERSE_MOTIF = 0b11_10_00_01;
    private static final int MOTIF_BASES = 4;

    /** The places in a word of 32 bases at which a whole motif can start. */
    private static final int PLACES = 32 - MOTIF_BASES + 1;

    /** Enough for an error of a few percent, even if nearly all k-mers are seen once. */
    private static final int MAX_KMERS = 1 << 15;

    /** One thread's finds since the census last took them. */
    static final class Sampler {
        private final LongArrayList hashes = new LongArrayList();
        private long kmers;

        /** Takes the stretches that have no poorly called base, as the graph does. */
        void add(Read read) {
            for (int from = 0, to; from + K <= read.length(); from = to + 1) {
                to = read.nextBelow(Read.FAIR, from);
                kmers += Math.max(0, to - from - K + 1);
                for (int at = from; at + K <= to; at += PLACES) {
                    long within = Packed.mask(Math.min(PLACES, to - at - K + 1));
                    long starts =
                            find(read.bases(0, at), MOTIF) | find(read.bases(0, at + K - MOTIF_BASES), REVERSE_MOTIF);
                    for (starts &= within; starts != 0; starts &= starts - 1) {
                        long kmer = read.bases(0, at + Long.numberOfTrailingZeros(starts) / 2) & Packed.mask(K);
                        hashes.add(Packed.hash(Packed.canonical(kmer, K)));
                    }
                }
            }
        }

        /** The low bit of each base at which the motif starts. */
        private static long find(long word, int motif) {
            long differences = 0;
            for (int i = 0; i < MOTIF_BASES; i++) {
                differences |= word >>> 2 * i ^ (motif >> 2 * i & 3) * Packed.LOW_BITS;
            }
            return Packed.differences(differences, 0) ^ Packed.LOW_BITS;
        }
    }

    /** For each kept hash, how often it was seen, up to twice. */
    private final Long2IntOpenHashMap counts = new Long2IntOpenHashMap();

    /** A hash is kept if it starts with so many zeros: the fewest that leave few enough, whatever the reads' order. */
    private int zeros;

    private long kmers;
    private long withMotif;

    /** Empties the sampler. */
    synchronized void add(Sampler sampler) {
        kmers += sampler.kmers;
        withMotif += sampler.hashes.size();
        for (int i = 0; i < sampler.hashes.size(); i++) {
            long hash = sampler.hashes.getLong(i);
            if (isKept(hash)) {
                counts.put(hash, counts.containsKey(hash) ? 2 : 1);
            }
        }
        while (counts.size() > MAX_KMERS) {
            zeros++;
            counts.keySet().removeIf((long hash) -> !isKept(hash));
        }
        sampler.kmers = 0;
        sampler.hashes.clear();
    }

    private boolean isKept(long hash) {
        return Long.numberOfLeadingZeros(hash) >= zeros;
    }

    synchronized long solidKmers() {
        long solid = counts.values().intStream().filter(count -> count > 1).count();
        return Math.round((double) (solid << zeros) * kmers / Math.max(1, withMotif));
    }
}
