package weft.evaluate;

import java.util.Arrays;
import weft.evaluate.Spans.End;

/**
 * Which fragments go on at a fork, and which stop: the test that tells the end of a repeat from a wrong join.
 *
 * <p>A span's <i>anchor</i> is how far back from the fork it agrees with the contig. Fragments of a repeat's other
 * copies stop at its end, with anchors no longer than the repeat, while the contig's own go on with longer ones. At a
 * wrong join it is the other way round. One instance serves one thread.
 */
final class Contest {
    /** The spans that pass the fork, or those that stop. Counts are in units of {@link Footprints#ONE_READ}. */
    static final class Party {
        int count;
        int longestAnchor;
        private int secondAnchor;

        /** Those anchored further back than all of the other party, and than all but one of it. */
        int further;

        int nearlyFurther;

        private void clear() {
            count = longestAnchor = secondAnchor = further = nearlyFurther = 0;
        }

        private void admit(int anchor, int weight) {
            count += weight;
            secondAnchor = Math.max(secondAnchor, Math.min(longestAnchor, anchor));
            longestAnchor = Math.max(longestAnchor, anchor);
        }

        private void compare(int anchor, int weight, Party other) {
            further += anchor > other.longestAnchor + Spans.SLACK_BASES ? weight : 0;
            nearlyFurther += anchor > other.secondAnchor + Spans.SLACK_BASES ? weight : 0;
        }
    }

    final Party passing = new Party();
    final Party stopping = new Party();

    /** How far the fork lies past the site. */
    int offset;

    private final Spans spans;
    private final LibraryProfile library;
    private final long[] stops = new long[2 * Screen.SITE_RADIUS / Spans.SLACK_BASES];

    Contest(Spans spans, LibraryProfile library) {
        this.spans = spans;
        this.library = library;
    }

    /** Judges the fork near a position at which most of the fragments that come from one side stop. */
    void judge(Side side, int position) {
        int reach = library.reach() + Screen.SITE_RADIUS;
        int first = spans.firstFrom(position - reach);
        int end = spans.firstFrom(position + reach);
        offset = findFork(side, position, first, end);
        int fork = position + (side == Side.LEFT ? offset : -offset);
        passing.clear();
        stopping.clear();
        for (int pass = 0; pass < 2; pass++) {
            for (int span = first; span < end; span++) {
                int anchor = side.distance(fork, spans.position(span, side));
                int beyond = -side.distance(fork, spans.position(span, side.opposite()));
                boolean passes = beyond > 2 * Spans.SLACK_BASES;
                if (anchor > Spans.SLACK_BASES && (passes || stops(spans.end(span, side.opposite()), anchor, beyond))) {
                    Party party = passes ? passing : stopping;
                    if (pass == 0) {
                        party.admit(anchor, spans.weight(span));
                    } else {
                        party.compare(anchor, spans.weight(span), passes ? stopping : passing);
                    }
                }
            }
        }
    }

    /** A fragment whose mate strays leaves the contig somewhere within its length. */
    private boolean stops(End end, int anchor, int beyond) {
        return end == End.STRAY ? anchor < library.insert() : end.disagrees() && beyond >= -2 * Spans.SLACK_BASES;
    }

    /** Long spans count most, since sequencing errors and unrelated reads make short ones. Ties go to the nearest. */
    private int findFork(Side side, int position, int first, int end) {
        Arrays.fill(stops, 0);
        for (int span = first; span < end; span++) {
            End cause = spans.end(span, side.opposite());
            int past = -side.distance(position, spans.position(span, side.opposite()));
            if (cause.disagrees() && past >= -Screen.SITE_RADIUS && past < Screen.SITE_RADIUS) {
                long bases = (long) spans.position(span, Side.RIGHT) - spans.position(span, Side.LEFT);
                stops[(past + Screen.SITE_RADIUS) / Spans.SLACK_BASES] +=
                        bases * spans.weight(span) * (cause == End.CLIP ? 2 : 1);
            }
        }
        int best = 0;
        long most = 0;
        for (int step = 1; step < stops.length; step++) {
            int past = step * Spans.SLACK_BASES - Screen.SITE_RADIUS;
            long stack = stops[step - 1] + stops[step];
            if (stack > most || (stack == most && Math.abs(past) < Math.abs(best))) {
                most = stack;
                best = past;
            }
        }
        return best;
    }
}
