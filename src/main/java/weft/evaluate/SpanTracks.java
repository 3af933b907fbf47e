package weft.evaluate;

import java.util.Arrays;

/** Lays {@link Spans} out as channels of the {@link Tracks}. One instance serves one thread. */
final class SpanTracks {
    /** The anchor channels count in these parts of a fragment's length. */
    static final int ANCHOR_STEPS = 16;

    /** A mark on one bin needs some weight to be seen in a wide column. */
    private static final int DISSENT_WEIGHT = 4;

    private final Spans spans;
    private final Tracks tracks;
    private final int fragmentBases;

    /** At {@code row + 1}: the least start of the spans that go on rightwards past the middle of the row's bin. */
    private final int[] leastStarts = new int[Tracks.MAX_ROWS];

    /** At {@code row}: the greatest end of the spans that go on leftwards past it. */
    private final int[] greatestEnds = new int[Tracks.MAX_ROWS];

    SpanTracks(Spans spans, Tracks tracks, LibraryProfile library) {
        this.spans = spans;
        this.tracks = tracks;
        fragmentBases = library.typicalFragment();
    }

    /** Fills the channels of the loaded bins. */
    void add(int firstBin, int bins) {
        Arrays.fill(leastStarts, 0, bins + 1, Integer.MAX_VALUE);
        Arrays.fill(greatestEnds, 0, bins + 1, 0);
        for (int span = 0; span < spans.count(); span++) {
            addSpan(spans.position(span, Side.LEFT), spans.position(span, Side.RIGHT), spans.weight(span));
        }
        for (int row = 1; row <= bins; row++) {
            leastStarts[bins - row] = Math.min(leastStarts[bins - row], leastStarts[bins - row + 1]);
            greatestEnds[row] = Math.max(greatestEnds[row], greatestEnds[row - 1]);
        }
        for (int row = 0; row < bins; row++) {
            int bin = firstBin + row;
            int middle = bin * Tracks.BIN_BASES + Tracks.BIN_BASES / 2;
            tracks.addBins(Channel.ANCHOR_LEFT.ordinal(), bin, bin + 1, steps(middle - leastStarts[row + 1]));
            tracks.addBins(Channel.ANCHOR_RIGHT.ordinal(), bin, bin + 1, steps(greatestEnds[row] - middle));
        }
        for (int span = 0; span < spans.count(); span++) {
            addDissent(span, bins);
        }
    }

    private void addSpan(int start, int end, int weight) {
        int last = tracks.row(Tracks.binsIn(end - Spans.SLACK_BASES));
        leastStarts[last] = Math.min(leastStarts[last], start);
        int first = tracks.row(Tracks.binsIn(start + Spans.SLACK_BASES));
        greatestEnds[first] = Math.max(greatestEnds[first], end);
        tracks.coverWithMargins(Channel.SPANS, start, end, fragmentBases, 2 * weight);
    }

    private int steps(int anchorBases) {
        return Math.max(0, anchorBases) * ANCHOR_STEPS * Footprints.ONE_READ / fragmentBases;
    }

    private void addDissent(int span, int bins) {
        int start = spans.position(span, Side.LEFT);
        int end = spans.position(span, Side.RIGHT);
        int weight = DISSENT_WEIGHT * spans.weight(span);
        int after = Tracks.binsIn(end);
        if (spans.end(span, Side.RIGHT).disagrees()
                && start + Spans.SLACK_BASES < leastStarts[Math.min(bins, tracks.row(after) + 1)]) {
            tracks.addBins(Channel.DISSENT_LEFT.ordinal(), after, after + 1, weight);
        }
        int before = Tracks.binsIn(start) - 1;
        if (spans.end(span, Side.LEFT).disagrees() && end - Spans.SLACK_BASES > greatestEnds[tracks.row(before)]) {
            tracks.addBins(Channel.DISSENT_RIGHT.ordinal(), before, before + 1, weight);
        }
    }
}
