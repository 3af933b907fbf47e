package weft.evaluate;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrays;
import weft.seq.Packed;

/**
 * The stretches over which single fragments agree with a contig: a fragment is cut at each trusted mismatch and clip of
 * either mate. Where a contig passes from one copy of a repeat to another, no span reaches from the one's own flank to
 * the other's, however well the reads cover it. One instance serves one thread.
 *
 * <p>Most reads agree throughout, so only the others are indexed, and a mate that is not found is taken to agree.
 */
final class Spans {
    /** Why a span ends. */
    enum End {
        /** The fragment ends, or the contig. */
        FREE,
        MISMATCH,
        CLIP,
        /** The read ends, and its mate does not go on along this contig. */
        STRAY;

        boolean disagrees() {
            return this == MISMATCH || this == CLIP;
        }
    }

    /** A mismatch's position is known to about this. */
    static final int SLACK_BASES = 6;

    /** A shorter span could lie in any copy of a repeat. */
    private static final int MIN_BASES = 24;

    private static final End[] ENDS = End.values();

    /** For each span: its start, end, weight, and the two {@link End}s in two bits each. */
    private static final int FIELDS = 4;

    /** Stands in a key for an origin that the mate's record gives differently. */
    private static final int ANY_ORIGIN = Integer.MAX_VALUE;

    private static final long NO_READ = -1;

    /** Clearing an index takes as long as it is large, and most contigs are short. */
    private static final int IDLE_INDEX_READS = 256;

    private final Long2LongOpenHashMap oddReads = new Long2LongOpenHashMap();
    private final Footprint mate = new Footprint();
    private final IntArrayList spans = new IntArrayList();

    /** For each span, the tile of the read that gave it. They ascend. */
    private final IntArrayList tiles = new IntArrayList();

    /** The position above two bits for the {@link End}. */
    private final long[] cuts = new long[2 * Footprint.SLICES + 4];

    private int cutCount;
    private int tile;
    private int weight;

    Spans() {
        oddReads.defaultReturnValue(NO_READ);
    }

    void clear() {
        oddReads.clear();
        oddReads.trim(IDLE_INDEX_READS);
        spans.clear();
        tiles.clear();
    }

    /** The first pass, over the reads of fitting pairs. Of two with the same key, the order does not decide. */
    void index(Footprint read, int mateOrigin) {
        if (read.shifted || (read.reverse && !read.isExact())) {
            long key = key(read, read.reverse, read.shifted ? ANY_ORIGIN : read.origin(), mateOrigin);
            oddReads.put(key, Math.max(oddReads.get(key), read.shape(mateOrigin)));
        }
    }

    /** The second pass. A pair is added by its forward read, or if that one is shifted, by the other. */
    void addPair(Footprint read, int mateOrigin, int pairWeight) {
        if (read.shifted) {
            return;
        }
        begin(read, pairWeight);
        long shape = read.reverse ? NO_READ : oddReads.get(key(read, true, mateOrigin, read.origin()));
        shape = shape == NO_READ ? oddReads.get(key(read, !read.reverse, ANY_ORIGIN, read.origin())) : shape;
        if (shape != NO_READ) {
            mate.loadShape(shape, read.origin());
            addMates(read.reverse ? mate : read, read.reverse ? read : mate);
        } else if (!read.reverse) {
            addCuts(read);
            split(
                    read.start,
                    read.rightClip == Clip.NONE ? Math.max(read.end, mateOrigin + 1) : read.end,
                    End.FREE,
                    End.FREE);
        }
    }

    /** Adds a read without a fitting mate, whose end towards that mate is {@code inner}. */
    void addAlone(Footprint read, End inner) {
        begin(read, read.weight);
        addCuts(read);
        split(read.start, read.end, read.reverse ? inner : End.FREE, read.reverse ? End.FREE : inner);
    }

    int count() {
        return tiles.size();
    }

    /** The first span whose read starts in the tile of this position, or later. */
    int firstFrom(int position) {
        int tile = Math.floorDiv(position, Axis.TILE_BASES);
        int low = 0;
        for (int high = count(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (tiles.getInt(middle) < tile) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    int position(int span, Side side) {
        return spans.getInt(FIELDS * span + side.ordinal());
    }

    End end(int span, Side side) {
        return ENDS[spans.getInt(FIELDS * span + 3) >> 2 * side.ordinal() & 3];
    }

    /** In units of {@link Footprints#ONE_READ}. */
    int weight(int span) {
        return spans.getInt(FIELDS * span + 2);
    }

    /** Mates have the same rank and library, which sets most other fragments with one of their origins apart. */
    private static long key(Footprint either, boolean reverse, int origin, int mateOrigin) {
        long ends = (long) origin << 33 ^ (long) mateOrigin << 1 ^ (reverse ? 1 : 0);
        return ends + Packed.hash(either.library * (Footprint.MAX_RANK + 1L) + either.rank);
    }

    private void begin(Footprint read, int spanWeight) {
        tile = read.start / Axis.TILE_BASES;
        weight = spanWeight;
    }

    /** Nothing is known to agree between a clip and the mate that it faces. */
    private void addMates(Footprint left, Footprint right) {
        boolean apart = left.rightClip != Clip.NONE || right.leftClip != Clip.NONE;
        addCuts(left);
        if (apart) {
            split(left.start, left.end, End.FREE, End.FREE);
        }
        addCuts(right);
        split(apart ? right.start : left.start, right.end, End.FREE, End.FREE);
    }

    private void addCuts(Footprint read) {
        if (read.leftClip != Clip.NONE) {
            cuts[cutCount++] = (long) read.start << 2 | End.CLIP.ordinal();
        }
        for (int slices = read.mismatchSlices; slices != 0; slices &= slices - 1) {
            cuts[cutCount++] =
                    (long) read.sliceMiddle(Integer.numberOfTrailingZeros(slices)) << 2 | End.MISMATCH.ordinal();
        }
        if (read.rightClip != Clip.NONE) {
            cuts[cutCount++] = (long) read.end << 2 | End.CLIP.ordinal();
        }
    }

    private void split(int from, int to, End first, End last) {
        LongArrays.quickSort(cuts, 0, cutCount);
        int start = from;
        End before = first;
        for (int i = 0; i < cutCount; i++) {
            End cut = ENDS[(int) cuts[i] & 3];
            add(start, (int) (cuts[i] >> 2), before, cut);
            start = (int) (cuts[i] >> 2);
            before = cut;
        }
        add(start, to, before, last);
        cutCount = 0;
    }

    private void add(int start, int end, End left, End right) {
        if (end - start >= MIN_BASES) {
            spans.add(start);
            spans.add(end);
            spans.add(weight);
            spans.add(left.ordinal() | right.ordinal() << 2);
            tiles.add(tile);
        }
    }
}
