package weft.graph;

import weft.run.LongArray;
import weft.run.Scope;
import weft.run.Workers;
import weft.seq.Packed;
import weft.seq.Sequences;

/**
 * Finds k-mers in sequences. Only every {@code stride}th k-mer of a sequence and its last are held, so a read that lies
 * on a sequence hits within that many positions.
 *
 * <p>An open-addressed table of words, each from the top: what fits of the hash, the sequence + 1, the k-mer's number.
 * The k-mer itself is checked in the sequence.
 */
public final class SeedIndex {
    /** Two bytes of index for each base, and about four probes to seed a read. */
    public static final int STRIDE = 8;

    /** Copies of a k-mer beyond this many are not held. Whoever finds nearly as many must ignore them all. */
    static final int MAX_COPIES = 96;

    private static final int SEQUENCES_PER_TASK = 32;

    private final Sequences sequences;
    private final int k;
    private final int stride;
    private final int numberBits;
    private final int placeBits;
    private final LongArray table;

    /** Where a k-mer occurs, as oriented sequences and offsets along them, in no fixed order. */
    public static final class Hits {
        private final int[] oriented;
        private final int[] offsets;

        public Hits(int capacity) {
            oriented = new int[capacity];
            offsets = new int[capacity];
        }

        public int oriented(int hit) {
            return oriented[hit];
        }

        public int offset(int hit) {
            return offsets[hit];
        }
    }

    public SeedIndex(Sequences sequences, int k, int stride, Scope scope, Workers workers) {
        this.sequences = sequences;
        this.k = k;
        this.stride = stride;
        long entries = 0;
        int mostSeeds = 1;
        for (int index = 0; index < sequences.count(); index++) {
            entries += seeds(index);
            mostSeeds = Math.max(mostSeeds, seeds(index));
        }
        numberBits = Integer.SIZE - Integer.numberOfLeadingZeros(mostSeeds);
        placeBits = numberBits + Integer.SIZE - Integer.numberOfLeadingZeros(sequences.count());
        table = scope.longs(2 * entries + 1);
        workers.forRanges(sequences.count(), SEQUENCES_PER_TASK, Inserter::new, Inserter::insert);
    }

    public int k() {
        return k;
    }

    /** Fills {@code hits} as far as it has room, and returns their number. */
    public int find(long kmer, Hits hits) {
        long reverse = Packed.reverseComplement(kmer, k);
        long hash = Packed.hash(Math.min(kmer, reverse));
        int found = 0;
        for (long slot = homeOf(hash), entry; (entry = table.get(slot)) != 0; slot = after(slot)) {
            if ((entry ^ hash << placeBits) >>> placeBits == 0) {
                int index = (int) ((entry & ~(-1L << placeBits)) >>> numberBits) - 1;
                int offset = offsetOf(index, (int) (entry & ~(-1L << numberBits)));
                long held = kmerAt(index, offset);
                if (held == kmer || held == reverse) {
                    hits.oriented[found] = 2 * index + (held == kmer ? 0 : 1);
                    hits.offsets[found] = held == kmer ? offset : sequences.length(index) - k - offset;
                    if (++found == hits.offsets.length) {
                        break;
                    }
                }
            }
        }
        return found;
    }

    /**
     * A bit for each of {@code count} k-mers that may be held; the others surely are not. Having no branch on what it
     * loads, this lets the processor fetch all their slots at once.
     */
    int screen(long[] kmers, int count) {
        int occupied = 0;
        for (int i = 0; i < count; i++) {
            long entry = table.get(homeOf(Packed.hash(Packed.canonical(kmers[i], k))));
            occupied |= (int) ((entry | -entry) >>> 63) << i;
        }
        return occupied;
    }

    private int seeds(int index) {
        int lastOffset = sequences.length(index) - k;
        return lastOffset < 0 ? 0 : Math.ceilDiv(lastOffset, stride) + 1;
    }

    private int offsetOf(int index, int number) {
        return (int) Math.min((long) number * stride, sequences.length(index) - k);
    }

    private long kmerAt(int index, int offset) {
        return sequences.word(2 * index, offset) & Packed.mask(k);
    }

    /** Inserts in batches, whose slots are fetched together. */
    private final class Inserter {
        private static final int BATCH = 32;

        private final long[] hashes = new long[BATCH];
        private final long[] slots = new long[BATCH];
        private final long[] places = new long[BATCH];
        private int count;

        void insert(long from, long to) {
            for (int index = (int) from; index < to; index++) {
                for (int number = 0, seeds = seeds(index); number < seeds; number++) {
                    hashes[count] = Packed.hash(Packed.canonical(kmerAt(index, offsetOf(index, number)), k));
                    slots[count] = homeOf(hashes[count]);
                    places[count] = (index + 1L) << numberBits | number;
                    if (++count == BATCH) {
                        flush();
                    }
                }
            }
            flush();
        }

        private void flush() {
            table.touch(slots, count);
            for (int i = 0; i < count; i++) {
                put(hashes[i], places[i]);
            }
            count = 0;
        }
    }

    private void put(long hash, long place) {
        long slot = homeOf(hash);
        for (int copies = 0; copies < MAX_COPIES; ) {
            long entry = table.get(slot);
            if (entry != 0) {
                copies += (entry ^ hash << placeBits) >>> placeBits == 0 ? 1 : 0;
                slot = after(slot);
            } else if (table.compareAndSet(slot, 0, hash << placeBits | place)) {
                return;
            }
        }
    }

    private long homeOf(long hash) {
        return Math.unsignedMultiplyHigh(hash, table.size());
    }

    private long after(long slot) {
        return slot + 1 == table.size() ? 0 : slot + 1;
    }
}
