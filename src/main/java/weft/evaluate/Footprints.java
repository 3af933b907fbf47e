package weft.evaluate;

import java.util.function.Consumer;
import weft.run.IntArray;
import weft.run.LongArray;
import weft.run.Scope;
import weft.run.Workers;

/**
 * The {@link Footprint}s of all reads: gathered in any order from many threads, then sorted by tile.
 *
 * <p>Deep tiles are thinned. A tile in which {@code n} reads start keeps those of rank {@code r} or more, where
 * {@code r} is the least number with {@code n <= KEPT_PER_TILE * 2^r}, and each survivor stands for its share of the
 * {@code n}. Identical reads have the same rank, so {@code r} also stays well below the tile's top rank, lest an
 * amplicon's few kinds of read all be lost. Since {@code r} only rises as reads arrive, a read dropped early would be dropped at the end as well: the
 * survivors do not depend on the order. Their order within a tile does, so whoever reads them must sum integers.
 */
final class Footprints {
    /** The weight of a read that stands for itself alone. */
    static final int ONE_READ = 8;

    /** Depths up to 47x in reads of 150 bases are kept whole, in at most five bytes for each contig base. */
    private static final int KEPT_PER_TILE = 20;

    /** About eight different reads have a rank within this of the top one. */
    private static final int RANKS_KEPT = 3;

    /** Enough buckets for threads to seldom meet at one, and few enough for each thread to buffer them all. */
    private static final int BUCKET_COUNT_BITS = 8;

    private static final int BUFFERED_WORDS = 64;
    private static final int FIRST_SWEEP_WORDS = 1 << 14;
    private static final int TILE_BITS = Integer.numberOfTrailingZeros(Axis.TILE_BASES);

    private final Scope scope;
    private final int bucketBits;
    private final LongArray[] buckets;
    private final long[] nextSweepWords;

    /** The reads that start in each tile, before thinning. */
    private final IntArray arrivals;

    /** By how much each tile's top rank exceeds {@link #RANKS_KEPT}. */
    private final IntArray spareRanks;

    /** Once sorted: how many footprints of its bucket lie in each tile or before it. */
    private final IntArray tileEnds;

    Footprints(Axis axis, Scope scope) {
        this.scope = scope;
        int axisBits = Long.SIZE - Long.numberOfLeadingZeros(axis.length());
        bucketBits = Math.clamp(axisBits - BUCKET_COUNT_BITS, TILE_BITS, Footprint.START_BITS);
        buckets = new LongArray[(int) Math.ceilDiv(axis.length(), 1L << bucketBits)];
        for (int bucket = 0; bucket < buckets.length; bucket++) {
            buckets[bucket] = scope.longs(0);
        }
        nextSweepWords = new long[buckets.length];
        arrivals = scope.ints(axis.length() >> TILE_BITS);
        spareRanks = scope.ints(arrivals.size());
        tileEnds = scope.ints(arrivals.size());
    }

    /** One thread's way in. */
    final class Writer {
        private final long[] words = new long[buckets.length * BUFFERED_WORDS];
        private final int[] filled = new int[buckets.length];

        /** Adds a read whose aligned part starts at {@code position} on the axis. */
        void add(Footprint read, long position) {
            int rank = read.rank;
            long tile = position >> TILE_BITS;
            arrivals.getAndAdd(tile, 1);
            for (int spare; rank > RANKS_KEPT && (spare = spareRanks.get(tile)) < rank - RANKS_KEPT; ) {
                spareRanks.compareAndSet(tile, spare, rank - RANKS_KEPT);
            }
            if (rank < leastRank(tile)) {
                return;
            }
            int bucket = (int) (position >> bucketBits);
            int at = bucket * BUFFERED_WORDS + filled[bucket];
            words[at] = read.readWord((int) (position - bucketStart(bucket)));
            words[at + 1] = read.mateWord();
            filled[bucket] += 2;
            if (filled[bucket] == BUFFERED_WORDS) {
                flush(bucket);
            }
        }

        void flush() {
            for (int bucket = 0; bucket < buckets.length; bucket++) {
                flush(bucket);
            }
        }

        private void flush(int bucket) {
            synchronized (buckets[bucket]) {
                buckets[bucket].append(words, bucket * BUFFERED_WORDS, filled[bucket]);
                if (buckets[bucket].size() > Math.max(FIRST_SWEEP_WORDS, nextSweepWords[bucket])) {
                    sweep(bucket);
                    nextSweepWords[bucket] = buckets[bucket].size() * 5 / 4;
                }
            }
            filled[bucket] = 0;
        }
    }

    /** Ends the gathering. Every writer must have been flushed. */
    void sort(Workers workers) {
        workers.forRanges(buckets.length, 1, (bucket, _) -> sort((int) bucket));
    }

    /** Visits the reads that start in the tiles over {@code [from, to)} of the contig at {@code contigStart}. */
    void forEach(long contigStart, int from, int to, Footprint read, Consumer<Footprint> visitor) {
        for (long tile = (contigStart + from) >> TILE_BITS; tile << TILE_BITS < contigStart + to; tile++) {
            int bucket = (int) (tile >> (bucketBits - TILE_BITS));
            int first = tile << TILE_BITS == bucketStart(bucket) ? 0 : tileEnds.get(tile - 1);
            int kept = tileEnds.get(tile) - first;
            if (kept == 0) {
                continue;
            }
            read.weight = (int) (((long) ONE_READ * arrivals.get(tile) + kept / 2) / kept);
            LongArray words = buckets[bucket];
            for (long i = first; i < first + kept; i++) {
                read.load(words.get(2 * i), words.get(2 * i + 1), bucketStart(bucket) - contigStart);
                visitor.accept(read);
            }
        }
    }

    /** How many reads, thinned out or not, start in the tiles over {@code [from, to)} of the axis. */
    long readsStarting(long from, long to) {
        long reads = 0;
        for (long tile = from >> TILE_BITS; tile << TILE_BITS < to; tile++) {
            reads += arrivals.get(tile);
        }
        return reads;
    }

    /** The rank from which reads were kept in all the tiles over {@code [from, to]} of the axis. */
    int leastRank(long from, long to) {
        int rank = 0;
        for (long tile = from >> TILE_BITS; tile <= to >> TILE_BITS; tile++) {
            rank = Math.max(rank, leastRank(tile));
        }
        return rank;
    }

    private void sweep(int bucket) {
        LongArray words = buckets[bucket];
        long kept = 0;
        for (long i = 0; i < words.size(); i += 2) {
            long readWord = words.get(i);
            if (Footprint.rank(readWord) >= leastRank(tileOf(bucket, readWord))) {
                words.set(kept++, readWord);
                words.set(kept++, words.get(i + 1));
            }
        }
        words.resize(kept);
    }

    private void sort(int bucket) {
        sweep(bucket);
        LongArray words = buckets[bucket];
        for (long i = 0; i < words.size(); i += 2) {
            long tile = tileOf(bucket, words.get(i));
            tileEnds.set(tile, tileEnds.get(tile) + 1);
        }
        long endTile = Math.min(tileEnds.size(), bucketStart(bucket + 1) >> TILE_BITS);
        int before = 0;
        for (long tile = bucketStart(bucket) >> TILE_BITS; tile < endTile; tile++) {
            int count = tileEnds.get(tile);
            tileEnds.set(tile, before);
            before += count;
        }
        LongArray sorted = scope.longs(words.size());
        for (long i = 0; i < words.size(); i += 2) {
            long tile = tileOf(bucket, words.get(i));
            int slot = tileEnds.get(tile);
            tileEnds.set(tile, slot + 1);
            sorted.set(2L * slot, words.get(i));
            sorted.set(2L * slot + 1, words.get(i + 1));
        }
        words.free();
        buckets[bucket] = sorted;
    }

    private long bucketStart(int bucket) {
        return (long) bucket << bucketBits;
    }

    private long tileOf(int bucket, long readWord) {
        return (bucketStart(bucket) + Footprint.startInBucket(readWord)) >> TILE_BITS;
    }

    private int leastRank(long tile) {
        int excess = (arrivals.get(tile) - 1) / KEPT_PER_TILE;
        return excess == 0 ? 0 : Math.min(spareRanks.get(tile), Integer.SIZE - Integer.numberOfLeadingZeros(excess));
    }
}
