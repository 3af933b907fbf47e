package weft.evaluate;

/**
 * The cheap first stage, which picks the sites that the network sees: about one in a thousand bases.
 *
 * <p>A site is the boundary between two bins. Its suspicion is what speaks against it (clips, stray mates, a repeat)
 * over what speaks for it (reads and pairs that span it), plus the step in depth. Local peaks above a threshold pass.
 */
final class Screen {
    interface SiteAction {
        void accept(int site, float suspicion);
    }

    /** A site is this close to the clips or the fork that raised it. */
    static final int SITE_RADIUS = 96;

    /** No misassembly is counted within 65 bases of a contig's end. */
    static final int END_BINS = 4;

    private static final int PEAK_RADIUS_BINS = 8;

    /** Nine in ten of MEGAHIT's wrong joins in training communities have a peak this high within 100 bases. */
    private static final float THRESHOLD = 0.55f;

    private static final int FLANK_BINS = 20;

    private final Tracks tracks;
    private final float[] suspicion = new float[Tracks.STRETCH_BINS + 2 * PEAK_RADIUS_BINS];

    Screen(Tracks tracks) {
        this.tracks = tracks;
    }

    /** Visits the passing sites among {@code [from, to)}, which must be loaded. */
    void forEachSite(int from, int to, SiteAction action) {
        int first = from - PEAK_RADIUS_BINS;
        int lastInside = Tracks.binsIn(tracks.contigLength()) - END_BINS;
        for (int site = first; site < to + PEAK_RADIUS_BINS; site++) {
            suspicion[site - first] = site < END_BINS || site > lastInside ? 0 : suspicion(site);
        }
        for (int site = from; site < to; site++) {
            if (suspicion[site - first] >= THRESHOLD && isPeak(site - first)) {
                action.accept(site, suspicion[site - first]);
            }
        }
    }

    private boolean isPeak(int at) {
        for (int step = 1; step <= PEAK_RADIUS_BINS; step++) {
            if (suspicion[at - step] >= suspicion[at] || suspicion[at + step] > suspicion[at]) {
                return false;
            }
        }
        return true;
    }

    /** The constants in the divisors stand for a read or two, so that one odd read at low depth raises no alarm. */
    private float suspicion(int site) {
        float left = tracks.depth(site - FLANK_BINS, site);
        float right = tracks.depth(site, site + FLANK_BINS);
        float depth = (left + right) / 2;
        float clips = tracks.sum(Channel.CLIPS_LEFT, site - 2, site + 1)
                + tracks.sum(Channel.CLIPS_RIGHT, site - 1, site + 2);
        float strays = tracks.strays(site - 1, site + 1) / 2;
        float repeats = Math.min(2, tracks.sum(Channel.REPEATS, site - 2, site + 2));
        float against = 2 * clips + strays + repeats / 2 + 0.15f * depth;
        float support = tracks.sum(Channel.WIDE_SPANS, site - 1, site + 1) / 4
                + tracks.sum(Channel.WIDELY_SPANNING_READS, site - 1, site + 1) / 2;
        return against / (support + 0.1f * depth + 1.5f) + Math.abs(left - right) / (left + right + 4);
    }
}
