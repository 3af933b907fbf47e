package weft.evaluate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * The layout of the network's input for one site: a window as [column][channel], the {@link Measure}s of the site, and the
 * {@link FlankMeasure}s of its left and then its right side.
 *
 * <p>The window is sharp in the middle and coarse outside: its columns widen from 16 to 1,024 bases, so that 32 of them
 * see both a stack of clips and the far side of a long repeat.
 */
public final class SiteRow {
    /** The columns' edges on either side of the site, in bins. */
    static final int[] EDGES = {0, 1, 2, 3, 4, 6, 8, 10, 12, 16, 20, 24, 32, 40, 56, 88, 152};

    public static final int COLUMNS = 2 * (EDGES.length - 1);

    /** Every {@link Channel}, and last the share of each column that lies on the contig. */
    public static final int CHANNELS = Channel.COUNT + 1;

    private static final int MEASURES_START = CHANNELS * COLUMNS;
    private static final int FLANKS_START = MEASURES_START + Measure.values().length;
    private static final int FLANK_MEASURES = FlankMeasure.values().length;

    public static final int SIZE = FLANKS_START + 2 * FLANK_MEASURES;
    public static final int SCALARS = SIZE - MEASURES_START;

    enum Measure {
        DEPTH,
        CONTIG_DEPTH,
        INSERT,
        READ_LENGTH,
        // The least support near the site, and how far below the surroundings that is.
        LEAST_EXACT_READS,
        DIP_IN_EXACT_READS,
        LEAST_SPANNING_READS,
        DIP_IN_SPANNING_READS,
        LEAST_WIDELY_SPANNING_READS,
        DIP_IN_WIDELY_SPANNING_READS,
        LEAST_SPANNING_PAIRS,
        DIP_IN_SPANNING_PAIRS,
        LEAST_WIDELY_SPANNING_PAIRS,
        DIP_IN_WIDELY_SPANNING_PAIRS,
        LEAST_CENTRED_PAIRS,
        DIP_IN_CENTRED_PAIRS,
        LEAST_SPANS,
        DIP_IN_SPANS,
        LEAST_WIDE_SPANS,
        DIP_IN_WIDE_SPANS,
        LEAST_CENTRED_SPANS,
        DIP_IN_CENTRED_SPANS,
        NEAR_TRIPLET_DIFFERENCE,
        NEAR_STRAND_DIFFERENCE,
        NEAR_GC_DIFFERENCE,
        FAR_TRIPLET_DIFFERENCE,
        FAR_STRAND_DIFFERENCE,
        FAR_GC_DIFFERENCE,
        OPEN_FRAME,
        /** The bases that reads clipped from the left and from the right both match: the repeat at a wrong join. */
        CLIP_OVERLAP
    }

    enum FlankMeasure {
        ROOM,
        // In four zones, from the site outwards.
        DEPTH_1,
        MISMATCHES_1,
        REPEATS_1,
        DEPTH_2,
        MISMATCHES_2,
        REPEATS_2,
        DEPTH_3,
        MISMATCHES_3,
        REPEATS_3,
        DEPTH_4,
        MISMATCHES_4,
        REPEATS_4,
        FAR_DEPTH,
        LOST_MATES,
        DISTANT_MATES,
        BRANCHING_MATES,
        CLIPS,
        FOREIGN_CLIPS,
        NEARBY_CLIPS,
        BRIDGED_CLIPS,
        STACKED_CLIPS,
        READ_REACH,
        PARTNERS,
        PARTNER_MATES,
        PARTNER_DEPTH,
        PARTNER_LENGTH,
        STAYING_SHARE,
        // The contest at the nearest fork.
        FORK_OFFSET,
        PASSING,
        PASSING_ANCHOR,
        PASSING_FURTHER,
        PASSING_NEARLY_FURTHER,
        STOPPING,
        STOPPING_ANCHOR,
        STOPPING_FURTHER,
        STOPPING_NEARLY_FURTHER,
        // Over the whole context on this side, in windows.
        LOW_DEPTH,
        MEDIAN_DEPTH,
        LOW_EXACT_DEPTH,
        MEDIAN_EXACT_DEPTH,
        FAR_MISMATCHES,
        // The nearest fork whose shared side faces the site, and the nearest whose shared side faces away.
        CLOSING_FORK_NEARNESS,
        CLOSING_FORK_STRAYS,
        CLOSING_FORK_STAYING_SHARE,
        CLOSING_FORK_OWN_DEPTH,
        OPENING_FORK_NEARNESS,
        OPENING_FORK_STRAYS,
        OPENING_FORK_STAYING_SHARE,
        OPENING_FORK_OWN_DEPTH,
        // Over all forks on this side.
        FORKS,
        LEAST_STAYING_SHARE,
        MOST_STAYING_SHARE,
        LEAST_OWN_DEPTH,
        MOST_OWN_DEPTH
    }

    private SiteRow() {}

    /** A name for the window and for each scalar, as a model's card lists them. */
    public static List<String> featureNames() {
        List<String> names = new ArrayList<>();
        names.add(Arrays.stream(Channel.values())
                .map(Channel::name)
                .collect(Collectors.joining(" ", "window: ", " on_contig")));
        for (Measure measure : Measure.values()) {
            names.add(measure.name());
        }
        for (Side side : Side.values()) {
            for (FlankMeasure measure : FlankMeasure.values()) {
                names.add(side + "_" + measure);
            }
        }
        return names.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
    }

    /** Turns the row at {@code from} into that of the same site on the other strand. */
    public static void mirror(float[] rows, int from) {
        for (int column = 0; column < COLUMNS / 2; column++) {
            for (int channel = 0; channel < CHANNELS; channel++) {
                swap(
                        rows,
                        from + indexOf(column, channel),
                        from + indexOf(COLUMNS - 1 - column, Channel.mirror(channel)));
            }
        }
        for (int at = from + FLANKS_START; at < from + FLANKS_START + FLANK_MEASURES; at++) {
            swap(rows, at, at + FLANK_MEASURES);
        }
    }

    static int indexOf(int column, int channel) {
        return column * CHANNELS + channel;
    }

    static int indexOf(Measure measure) {
        return MEASURES_START + measure.ordinal();
    }

    static int indexOf(Side side, FlankMeasure measure) {
        return FLANKS_START + side.ordinal() * FLANK_MEASURES + measure.ordinal();
    }

    private static void swap(float[] values, int one, int other) {
        float held = values[one];
        values[one] = values[other];
        values[other] = held;
    }
}
