package weft.evaluate;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.Arrays;

/**
 * What the single reads on one side of a position agree on, which binned tracks cannot tell: the base at which they are
 * clipped, and the contig that holds their mates. Counts are in reads. One instance serves one thread.
 */
final class FlankReads {
    /** A chance match or two can shift a clip, so that neighbouring bases make one stack. */
    private static final int STACK_BASES = 3;

    /** A read must start this far back to vouch for what lies on its side. */
    private static final int ANCHOR_BASES = 24;

    /** Shorter tails are too short to be told apart. */
    private static final int TELLING_CLIP_BASES = 16;

    private final Evidence evidence;
    private final Tracks tracks;
    private final Footprint cursor = new Footprint();
    private final int[] clips = new int[2 * Screen.SITE_RADIUS];
    private final Int2IntOpenHashMap matesByContig = new Int2IntOpenHashMap();
    private Side side = Side.LEFT;
    private int position;

    /** The clipped reads with a long foreign tail, and with a nearby one, in units of {@link Footprints#ONE_READ}. */
    int foreignClips;

    int nearbyClips;

    /** Likewise those whose mate fits well beyond the clip, which only a local error allows. */
    int bridgedClips;

    float stackedClips;
    int stackPosition;

    /** How far past the position the best-reaching exact read goes. */
    int readReach;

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
        foreignClips = 0;
        nearbyClips = 0;
        bridgedClips = 0;
        readReach = 0;
        int reach = evidence.widestLibrary().reach() + Screen.SITE_RADIUS;
        int from = Math.max(0, position - reach);
        evidence.footprints.forEach(
                tracks.contigStart(), from, Math.min(tracks.contigLength(), position + reach), cursor, this::add);
        findStack();
        findPartner();
    }

    int partners() {
        return matesByContig.size();
    }

    private void add(Footprint read) {
        boolean left = side == Side.LEFT;
        int outer = side.distance(position, left ? read.start : read.end);
        int inner = side.distance(position, left ? read.end : read.start);
        if ((left ? read.rightClip : read.leftClip) != Clip.NONE && Math.abs(inner) < Screen.SITE_RADIUS) {
            clips[Screen.SITE_RADIUS + inner] += read.weight;
            addClip(read, left ? read.rightClip : read.leftClip, left ? read.rightClipBases : read.leftClipBases);
        }
        if (outer < ANCHOR_BASES) {
            return;
        }
        if (read.isExact()) {
            readReach = Math.max(readReach, -inner);
        }
        boolean mateElsewhere = read.mate >= 0
                && (read.mate < tracks.contigStart() || read.mate >= tracks.contigStart() + tracks.contigLength());
        if (read.reverse != left && mateElsewhere && outer <= longestFragment(read)) {
            matesByContig.addTo(evidence.axis.contigAt(read.mate), read.weight);
        }
    }

    private void addClip(Footprint read, Clip clip, int bases) {
        foreignClips += clip == Clip.FOREIGN && bases >= TELLING_CLIP_BASES ? read.weight : 0;
        nearbyClips += clip == Clip.NEARBY ? read.weight : 0;
        int length = tracks.fragmentLength(read);
        boolean facesMate = read.reverse == (side == Side.RIGHT);
        if (facesMate && length > read.end - read.start + bases + ANCHOR_BASES && length <= longestFragment(read)) {
            bridgedClips += read.weight;
        }
    }

    private int longestFragment(Footprint read) {
        return evidence.libraries().get(read.library).longestFragment();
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
                stackPosition =
                        position + (side == Side.LEFT ? Screen.SITE_RADIUS - middle : middle - Screen.SITE_RADIUS);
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
