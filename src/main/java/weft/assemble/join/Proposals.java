package weft.assemble.join;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * A batch of proposed joins, each between two ends that found each other. Side 0 is the longer chain, so a join's row does
 * not depend on strand or on the order of a junction's branches. An instance is refilled for each batch.
 */
public final class Proposals {
    public static final int ROW_FLOATS = 2 * SideFeature.COUNT + PairFeature.COUNT;
    public static final int CAPACITY = 1024;

    final float[] rows = new float[CAPACITY * ROW_FLOATS];
    final int[] ends = new int[2 * CAPACITY];
    final int[] gaps = new int[CAPACITY];

    /** The sighting whose route becomes the bridge. */
    final long[] sightings = new long[CAPACITY];

    int count;

    private final Sightings source;

    Proposals(Sightings source) {
        this.source = source;
    }

    /** The columns of a row. */
    public static List<String> featureNames() {
        return Stream.of(
                        names("long_", SideFeature.values()),
                        names("short_", SideFeature.values()),
                        names("", PairFeature.values()))
                .flatMap(names -> names)
                .toList();
    }

    public int count() {
        return count;
    }

    /** {@link #ROW_FLOATS} features for each proposal. NaN is a missing value. */
    public float[] rows() {
        return rows;
    }

    public int end(int proposal, int side) {
        return ends[2 * proposal + side];
    }

    /** The bases between the two chains; negative where they overlap. */
    public int gap(int proposal) {
        return gaps[proposal];
    }

    /** Lists the bridge's nodes, and returns the side from which they lead. */
    public int route(int proposal, IntArrayList into) {
        source.route(sightings[proposal], into);
        return source.end(sightings[proposal]) == end(proposal, 0) ? 0 : 1;
    }

    public float feature(int proposal, int side, SideFeature feature) {
        return rows[proposal * ROW_FLOATS + side * SideFeature.COUNT + feature.ordinal()];
    }

    public float feature(int proposal, PairFeature feature) {
        return rows[proposal * ROW_FLOATS + 2 * SideFeature.COUNT + feature.ordinal()];
    }

    /** A count or a length, from its {@code log(1 + n)}. */
    public int count(int proposal, int side, SideFeature feature) {
        return (int) Math.round(Math.expm1(feature(proposal, side, feature)));
    }

    void set(PairFeature feature, double value) {
        rows[count * ROW_FLOATS + 2 * SideFeature.COUNT + feature.ordinal()] = (float) value;
    }

    private static Stream<String> names(String prefix, Enum<?>[] features) {
        return Arrays.stream(features).map(feature -> prefix + feature.name().toLowerCase(Locale.ROOT));
    }
}
