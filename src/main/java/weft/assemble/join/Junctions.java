package weft.assemble.join;

import weft.run.IntArray;
import weft.run.Scope;

/** The decisions worth telling: each join that was made, and each that the last round weighed and left. */
public final class Junctions {
    /**
     * A proposed join. Depths count k-mers.
     *
     * @param end the oriented node at the end of the longer chain
     * @param gap the bases of shared sequence between the chains; negative where they overlap
     */
    public record Decision(
            int end, int other, int gap, int support, int against, int rivals, float depth, float otherDepth, float bridgeDepth, float probability, boolean joined) {}

    private static final int INTS = 11;

    private final IntArray records;

    Junctions(Scope scope) {
        records = scope.ints(0);
    }

    public long size() {
        return records.size() / INTS;
    }

    public Decision get(long index) {
        int[] r = new int[INTS];
        records.read(index * INTS, r, 0, INTS);
        return new Decision(
                r[0], r[1], r[2], r[3], r[4], r[5], Float.intBitsToFloat(r[6]), Float.intBitsToFloat(r[7]), Float.intBitsToFloat(r[8]), Float.intBitsToFloat(r[9]), r[10] != 0);
    }

    void add(Decision d, boolean joined) {
        int[] r = {
            d.end, d.other, d.gap, d.support, d.against, d.rivals, Float.floatToIntBits(d.depth), Float.floatToIntBits(d.otherDepth),
            Float.floatToIntBits(d.bridgeDepth), Float.floatToIntBits(d.probability), joined ? 1 : 0
        };
        records.append(r, 0, INTS);
    }

    static Decision describe(Proposals batch, int i, float probability) {
        float depth = (float) Math.exp(batch.feature(i, 0, SideFeature.CHAIN_DEPTH));
        float otherDepth = (float) Math.exp(batch.feature(i, 1, SideFeature.CHAIN_DEPTH));
        return new Decision(
                batch.end(i, 0),
                batch.end(i, 1),
                batch.gap(i),
                Math.max(batch.count(i, 0, SideFeature.SUPPORT), batch.count(i, 1, SideFeature.SUPPORT)),
                batch.count(i, 0, SideFeature.AGAINST) + batch.count(i, 1, SideFeature.AGAINST),
                batch.count(i, 0, SideFeature.RIVALS) + batch.count(i, 1, SideFeature.RIVALS),
                depth,
                otherDepth,
                (float) (Math.sqrt(depth * otherDepth) * Math.exp(batch.feature(i, PairFeature.BRIDGE_MEAN_DEPTH_RATIO))),
                probability,
                false);
    }
}
