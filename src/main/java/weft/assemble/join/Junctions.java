package weft.assemble.join;

import static java.lang.Float.floatToIntBits;
import static java.lang.Float.intBitsToFloat;

import weft.run.Checkpoint;
import weft.run.IntArray;
import weft.run.Scope;

/** A list of judged joins, in native memory. */
public final class Junctions {
    /**
     * A proposed join, with the main evidence. Depths count k-mers.
     *
     * @param end the oriented node at the end of the longer chain
     * @param gap the bases between the chains; negative where they overlap
     * @param rivals the other ends that either could have joined
     * @param alike whether the chains are long and have one depth and composition, so belong to one genome
     */
    public record Decision(
            int end,
            int other,
            int gap,
            int support,
            int against,
            int rivals,
            float depth,
            float otherDepth,
            float bridgeDepth,
            float probability,
            boolean alike,
            boolean joined) {}

    private static final int INTS = 12;

    /** Shorter chains tell too little of their genome to tie two subgraphs together. */
    private static final int MIN_ALIKE_BASES = 1500;

    private static final double MAX_ALIKE_MISFIT = 2;
    private static final double MAX_ALIKE_COMPOSITION = 0.3;

    private final IntArray records;

    public Junctions(Scope scope) {
        records = scope.ints(0);
    }

    public Junctions(Checkpoint.Reader reader, Scope scope) {
        records = reader.array(scope.ints(0));
    }

    public void save(Checkpoint.Writer writer) {
        writer.array(records);
    }

    public long size() {
        return records.size() / INTS;
    }

    public Decision get(long index) {
        int[] ints = new int[INTS];
        records.read(index * INTS, ints, 0, INTS);
        return new Decision(
                ints[0],
                ints[1],
                ints[2],
                ints[3],
                ints[4],
                ints[5],
                intBitsToFloat(ints[6]),
                intBitsToFloat(ints[7]),
                intBitsToFloat(ints[8]),
                intBitsToFloat(ints[9]),
                ints[10] != 0,
                ints[11] != 0);
    }

    void add(Decision decision) {
        int[] ints = {
            decision.end,
            decision.other,
            decision.gap,
            decision.support,
            decision.against,
            decision.rivals,
            floatToIntBits(decision.depth),
            floatToIntBits(decision.otherDepth),
            floatToIntBits(decision.bridgeDepth),
            floatToIntBits(decision.probability),
            decision.alike ? 1 : 0,
            decision.joined ? 1 : 0
        };
        records.append(ints, 0, INTS);
    }

    static Decision describe(Chains chains, Proposals batch, int i, float probability, boolean joined) {
        float depth = chains.depth(batch.end(i, 0));
        float otherDepth = chains.depth(batch.end(i, 1));
        return new Decision(
                batch.end(i, 0),
                batch.end(i, 1),
                batch.gap(i),
                Math.max(batch.count(i, 0, SideFeature.SUPPORT), batch.count(i, 1, SideFeature.SUPPORT)),
                batch.count(i, 0, SideFeature.AGAINST) + batch.count(i, 1, SideFeature.AGAINST),
                batch.count(i, 0, SideFeature.RIVALS) + batch.count(i, 1, SideFeature.RIVALS),
                depth,
                otherDepth,
                (float) (Math.sqrt(depth * otherDepth)
                        * Math.exp(batch.feature(i, PairFeature.BRIDGE_MEAN_DEPTH_RATIO))),
                probability,
                batch.count(i, 1, SideFeature.CHAIN_LENGTH) >= MIN_ALIKE_BASES
                        && Math.expm1(batch.feature(i, PairFeature.DEPTH_MISFIT)) <= MAX_ALIKE_MISFIT
                        && batch.feature(i, PairFeature.COMPOSITION) <= MAX_ALIKE_COMPOSITION,
                joined);
    }
}
