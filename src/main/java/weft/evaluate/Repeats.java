package weft.evaluate;

import java.util.function.Consumer;
import weft.run.ByteArray;
import weft.run.LongArray;
import weft.run.Scope;
import weft.run.Workers;
import weft.seq.Packed;
import weft.seq.Sequences;

/**
 * Where the assembly repeats itself. Most wrong joins run through a repeat, and the branch that was not taken often
 * ends in it.
 *
 * <p>One k-mer in eight, chosen by hash, is counted in a Bloom filter. A word of the filter is four planes of 16 bits:
 * seen, seen twice, seen near a contig's end, and seen there twice. A k-mer has the same three bits in each plane. Bits
 * are only ever set, each by its own count, so the result does not depend on the order.
 */
final class Repeats {
    /** MEGAHIT's and metaSPAdes' least k: no shorter repeat misleads them. */
    private static final int K = 21;

    static final int BASES_PER_SAMPLE = 8;

    /** Contigs that branch apart overlap by their assembler's last k, which is at most about this. */
    private static final int END_BASES = 150;

    private static final int BATCH = 1024;
    private static final int CONTIG_GRAIN = 16;
    private static final long SEEN_PLANES = 0x0000_ffff_0000_ffffL;

    private final Sequences contigs;
    private final Axis axis;

    /** For each bin: in the low half its sampled k-mers that occur again, in the high half those at another end. */
    private final ByteArray counts;

    Repeats(Sequences contigs, Axis axis, Workers workers, Scope scope) {
        this.contigs = contigs;
        this.axis = axis;
        counts = scope.bytes(axis.length() / Tracks.BIN_BASES);
        try (Scope temporary = scope.sibling()) {
            LongArray filter = temporary.longs(axis.length() / BASES_PER_SAMPLE + 1);
            forEachBatch(filter, workers, batch -> insert(batch, filter));
            forEachBatch(filter, workers, this::count);
        }
    }

    int repeated(long bin) {
        return counts.get(bin) & 15;
    }

    int repeatedAtAnEnd(long bin) {
        return counts.get(bin) >> 4 & 15;
    }

    private static void insert(Batch batch, LongArray filter) {
        for (int i = 0; i < batch.size; i++) {
            long bits = batch.bits(i) | (batch.nearEnd(i) ? batch.bits(i) << 32 : 0);
            long old;
            do {
                old = filter.get(batch.slots[i]);
            } while (!filter.compareAndSet(batch.slots[i], old, old | bits | (old & bits & SEEN_PLANES) << 16));
        }
    }

    private void count(Batch batch) {
        for (int i = 0; i < batch.size; i++) {
            long bits = batch.bits(i);
            if ((batch.words[i] >>> 16 & bits) == bits) {
                boolean atAnEnd = (batch.words[i] >>> (batch.nearEnd(i) ? 48 : 32) & bits) == bits;
                long bin = (axis.start(batch.contig) + batch.middles[i]) / Tracks.BIN_BASES;
                if (repeated(bin) < 15) {
                    counts.set(bin, (byte) (counts.get(bin) + (atAnEnd ? 0x11 : 0x01)));
                }
            }
        }
    }

    private void forEachBatch(LongArray filter, Workers workers, Consumer<Batch> action) {
        workers.forRanges(contigs.count(), CONTIG_GRAIN, Batch::new, (batch, from, to) -> {
            for (int contig = (int) from; contig < to; contig++) {
                for (int start = 0; start <= contigs.length(contig) - K; start += BATCH) {
                    batch.sample(contig, start);
                    batch.fetch(filter);
                    action.accept(batch);
                }
            }
        });
    }

    /** The sampled k-mers of a stretch of one contig. Fetching their words together overlaps the cache misses. */
    private final class Batch {
        final long[] hashes = new long[BATCH + 1];
        final int[] middles = new int[BATCH + 1];
        final long[] slots = new long[BATCH];
        final long[] words = new long[BATCH];
        int contig;
        int size;

        void sample(int sampledContig, int start) {
            contig = sampledContig;
            int end = Math.min(start + BATCH, contigs.length(contig) - K + 1);
            int count = 0;
            for (int at = start; at < end; at += 33 - K) {
                long forward = contigs.word(2 * contig, at);
                long backward = Packed.reverseComplement(forward);
                for (int i = 0; i < Math.min(33 - K, end - at); i++, forward >>>= 2, backward <<= 2) {
                    long hash = Packed.hash(Math.min(forward & Packed.mask(K), backward >>> (64 - 2 * K)));
                    hashes[count] = hash;
                    middles[count] = at + i + K / 2;
                    count += (int) (((hash >>> 61) - 1) >>> 63);
                }
            }
            size = count;
        }

        void fetch(LongArray filter) {
            for (int i = 0; i < size; i++) {
                slots[i] = Math.unsignedMultiplyHigh(hashes[i] << 3, filter.size());
                words[i] = filter.get(slots[i]);
            }
        }

        long bits(int i) {
            int hash = (int) (hashes[i] >>> 12);
            return 1L << (hash & 15) | 1L << (hash >> 4 & 15) | 1L << (hash >> 8 & 15);
        }

        boolean nearEnd(int i) {
            return middles[i] < END_BASES || middles[i] >= contigs.length(contig) - END_BASES;
        }
    }
}
