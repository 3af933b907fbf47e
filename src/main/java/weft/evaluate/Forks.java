package weft.evaluate;

import java.util.ArrayList;
import java.util.List;

/**
 * The places where some of a contig's fragments leave it: the edges of repeats, and of what strains share.
 *
 * <p>One fork is no error, since the contig has to follow one branch. It is wrong where it comes in from one genome at
 * one fork and goes out into another at a second, which may be thousands of bases away. The depths on the two unshared
 * sides then tend to differ, and so do the shares of the fragments that stay. One instance serves one thread.
 */
final class Forks {
    /**
     * @param shared the side whose fragments part at the fork
     * @param strays the fragments that leave
     * @param stayingShare of the fragments that come to the fork, those that go on along the contig
     * @param ownDepth the depth just past the fork, which is that of the contig's own genome
     */
    record Fork(int bin, Side shared, float strays, float stayingShare, float ownDepth) {}

    private static final int STEP_BINS = 4;
    private static final int PEAK_RADIUS_STEPS = 3;
    private static final int OWN_DEPTH_BINS = 36;

    /** One stray may be a chimeric fragment, and at depth so may a few in a hundred. */
    private static final float MIN_STRAYS = 1.5f;

    private static final float MAX_STAYING_SHARE = 0.9f;

    private final Tracks tracks;
    private final List<Fork> forks = new ArrayList<>();

    Forks(Tracks tracks) {
        this.tracks = tracks;
    }

    /** Finds the forks among the bins {@code [from, to)} and in their context. */
    void find(int from, int to) {
        forks.clear();
        int end = Math.min(Tracks.binsIn(tracks.contigLength()), to + Tracks.CONTEXT_BINS);
        for (int bin = Math.max(0, from - Tracks.CONTEXT_BINS) / STEP_BINS * STEP_BINS; bin < end; bin += STEP_BINS) {
            consider(bin, Side.LEFT);
            consider(bin, Side.RIGHT);
        }
    }

    /** In order along the contig. */
    List<Fork> all() {
        return forks;
    }

    /** Of the fragments that come to a position from one side, the share that spans it. */
    float stayingShare(int bin, Side from) {
        float staying = tracks.mean(Channel.SPANNING_PAIRS, bin - STEP_BINS / 2, bin + STEP_BINS / 2) / 2;
        return (staying + 0.5f) / (staying + strays(bin, from) + 1);
    }

    private void consider(int bin, Side shared) {
        float strays = strays(bin, shared);
        if (strays < MIN_STRAYS || stayingShare(bin, shared) > MAX_STAYING_SHARE) {
            return;
        }
        for (int step = STEP_BINS; step <= PEAK_RADIUS_STEPS * STEP_BINS; step += STEP_BINS) {
            int inwards = shared == Side.LEFT ? -step : step;
            if (strays(bin + inwards, shared) > strays || strays(bin - inwards, shared) >= strays) {
                return;
            }
        }
        float ownDepth = tracks.depth(shared.opposite(), bin, STEP_BINS, OWN_DEPTH_BINS);
        forks.add(new Fork(bin, shared, strays, stayingShare(bin, shared), ownDepth));
    }

    private float strays(int bin, Side from) {
        int first = bin - STEP_BINS / 2;
        return (tracks.sum(Channel.LOST_MATES_LEFT.ordinal() + from.ordinal(), first, first + STEP_BINS)
                        + tracks.sum(Channel.DISTANT_MATES_LEFT.ordinal() + from.ordinal(), first, first + STEP_BINS)
                        + tracks.sum(Channel.BRANCHING_MATES_LEFT.ordinal() + from.ordinal(), first, first + STEP_BINS))
                / STEP_BINS;
    }
}
