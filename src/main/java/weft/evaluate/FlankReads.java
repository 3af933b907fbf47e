package weft.evaluate;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.Arrays;

/**
 * What the single reads on one side of a position agree on, which binned tracks cannot tell: the base at which they are
 * clipped, and the contig that holds their mates. Counts are in reads. One instance serves one thread.
 */
final class FlankReads {
    /** The screen's sites are this close to the clips that raised them. */
    private static final int CLIP_RADIUS = 96;

    /** A chance match or two can shift a clip, so that neighbouring bases make one stack. */
    private static final int STACK_BASES = 3;

    /** A read must start this far back to vouch for what lies on its side. */
    private static final int ANCHOR_BASES = 24;

    private final Evidence evidence;
    private final Tracks tracks;
    private final Footprint cursor = new Footprint();
    private final int[] clips = new int[2 * CLIP_RADIUS];
    private final Int2IntOpenHashMap matesByContig = new Int2IntOpenHashMap();
    private Side side = Side.LEFT;
    private int position;
    private int exactClips;

    float stackedClips;
    int stackPosition;

    /** The longest matching part among the clipped reads. A repeat's other copies reach no further than the repeat. */
    int longestClipped;

    /** How far past the position the best-reaching exact read goes, and the best-reaching fragment of one. */
    int readReach;

    int fragmentReach;

    /** The other contig with the most mates, or -1. */
    int partner;

    float partnerMates;

    FlankReads(Evidence evidence, Tracks tracks) {
        this.evidence = evidence;
        this.tracks = tracks;
    }

    void scan(Side scannedSide, int scannedPosition) {
        side = scannedSide;
        position = scannedPosition;
        Arrays.fill(clips, 0);
        matesByContig.clear();
        exactClips = 0;
        longestClipped = 0;
        readReach = 0;
        fragmentReach = 0;
        LibraryProfile library = evidence.mainLibrary();
        int reach = Math.max(library.longestFragment(), library.readLength() + CLIP_RADIUS);
        int from = Math.max(0, position - reach);
        evidence.footprints.forEach(
                tracks.contigStart(), from, Math.min(tracks.contigLength(), position + reach), cursor, this::add);
        findStack();
        findPartner();
    }

    /** The clipped reads that match without fault up to their clip. */
    float exactClips() {
        return (float) exactClips / Footprints.ONE_READ;
    }

    int partners() {
        return matesByContig.size();
    }

    private void add(Footprint read) {
        boolean left = side == Side.LEFT;
        int outer = side.distance(position, left ? read.start : read.end);
        int inner = side.distance(position, left ? read.end : read.start);
        if ((left ? read.rightClip : read.leftClip) > 0 && Math.abs(inner) < CLIP_RADIUS) {
            clips[CLIP_RADIUS + inner] += read.weight;
            exactClips += read.mismatchSlices == 0 ? read.weight : 0;
            longestClipped = Math.max(longestClipped, read.end - read.start);
        }
        if (outer < ANCHOR_BASES) {
            return;
        }
        if (read.isExact()) {
            readReach = Math.max(readReach, -inner);
        }
        LibraryProfile library = evidence.libraries().get(read.library);
        if (read.reverse == left || read.mate < 0 || outer > library.longestFragment()) {
            return;
        }
        int length = tracks.fragmentLength(read);
        if (length > 0 && length <= library.longestFragment()) {
            fragmentReach = Math.max(fragmentReach, read.isExact() ? length - outer : 0);
        } else if (read.mate < tracks.contigStart() || read.mate >= tracks.contigStart() + tracks.contigLength()) {
            matesByContig.addTo(evidence.axis.contigAt(read.mate), read.weight);
        }
    }

    private void findStack() {
        int best = 0;
        for (int middle = 1; middle < clips.length - 1; middle++) {
            int stack = 0;
            for (int i = middle - STACK_BASES / 2; i <= middle + STACK_BASES / 2; i++) {
                stack += clips[i];
            }
            if (stack > best
                    || (stack == best && clips[middle] > clips[middle - 1] && clips[middle] >= clips[middle + 1])) {
                best = stack;
                stackPosition = position + (side == Side.LEFT ? CLIP_RADIUS - middle : middle - CLIP_RADIUS);
            }
        }
        stackedClips = (float) best / Footprints.ONE_READ;
    }

    /** Ties go to the longer contig and then to the first, never to the order in which the reads came. */
    private void findPartner() {
        partner = -1;
        int most = 0;
        long best = 0;
        for (Int2IntMap.Entry entry : matesByContig.int2IntEntrySet()) {
            long rank = (long) entry.getIntValue() << 32 | evidence.contigs.length(entry.getIntKey());
            if (rank > best || (rank == best && entry.getIntKey() < partner)) {
                best = rank;
                most = entry.getIntValue();
                partner = entry.getIntKey();
            }
        }
        partnerMates = (float) most / Footprints.ONE_READ;
    }
}
