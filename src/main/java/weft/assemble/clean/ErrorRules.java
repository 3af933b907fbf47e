package weft.assemble.clean;

import weft.graph.Graph;

/**
 * Velvet's three kinds of error (tips, bubbles and erroneous connections), judged against local depth; and the
 * variants of strains that are too shallow to phase.
 *
 * <p>A node's <i>rival</i> is the deepest other way out of the fork that it leaves. Its <i>shadow</i> is the path from the
 * rival that spells most nearly the same. A substitution error differs from its shadow in a base or two; a node that is
 * unlike its shadow is another genome or another copy of a repeat, and is kept unless it is far shallower. Removing it
 * would join the rest silently, where keeping it leaves a junction for the partition to judge.
 */
final class ErrorRules {
    /** Depths below this mean a single read. */
    private static final float ONE_READ = 1.5f;

    /** Recurrent errors reach a few percent of the true depth; a strain this much rarer is given up. */
    private static final float BUBBLE_RATIO = 12;

    /** Beside a path this deep, reads were corrected against it, so a single read's differences were well called. */
    private static final float CORRECTED_DEPTH = 4;

    /** A short node this much shallower than a rival goes, whatever it spells. */
    private static final float NOISE_RATIO = 25;

    /** One read's link between two paths that are together this deep is a chimera or an indel. */
    private static final float CONNECTION_DEPTH = 6;

    /** A path this much deeper needs no warning that a few reads leave it: that is an adapter, a chimera or a bad tail. */
    private static final float TIP_RATIO = 6;

    /** An error is no longer than the fragment that holds it. */
    private static final int MAX_KMERS = 250;

    /** A link of several reads goes if both its rivals are this much deeper. */
    private static final float CONNECTION_RATIO = 6;

    /** A link that folds back goes if its rivals are together this much deeper. A true inverted repeat is not shallow. */
    private static final float FOLD_BACK_RATIO = 4;

    private static final int FOLD_BACK_BASES = 3000;

    private static final int BASES_PER_MISMATCH = 12;

    /** Strains that are together shallower than this have too many holes to be followed apart, but fill each other's. */
    private static final float PHASING_DEPTH = 7.5f;

    /** A branch with more differences than this may be another species. */
    private static final int MAX_VARIANTS = 6;

    /** The depth of a few fragments is mostly chance, so it is taken over this many k-mers each way. */
    private static final int SURROUNDING_KMERS = 600;

    private final Graph graph;
    private final int k;
    private float shadowDepth;
    private int shadowMismatches;
    private boolean shadowGoesOn;

    ErrorRules(Graph graph) {
        this.graph = graph;
        k = graph.k();
    }

    boolean isError(int node) {
        int forward = 2 * node;
        int kmers = graph.kmers(forward);
        if (kmers > MAX_KMERS) {
            return false;
        }
        boolean deadStart = graph.outDegree(forward ^ 1) == 0;
        boolean deadEnd = graph.outDegree(forward) == 0;
        if (deadStart && deadEnd) {
            return kmers < k / 2;
        }
        int startRival = rival(forward);
        int endRival = rival(forward ^ 1);
        float depth = graph.depth(forward);
        float startDepth = startRival == Graph.NONE ? 0 : graph.depth(startRival);
        float endDepth = endRival == Graph.NONE ? 0 : graph.depth(endRival);
        if ((deadStart || deadEnd || kmers <= 2 * k || depth < ONE_READ)
                && depth * NOISE_RATIO < Math.max(startDepth, endDepth)) {
            return true;
        }
        if (deadStart || deadEnd) {
            int tip = deadEnd ? forward : forward ^ 1;
            int rival = deadEnd ? startRival : endRival;
            return isErrorTip(tip, rival) || isShallowVariant(tip, rival);
        }
        return isErrorConnection(forward, Math.min(startDepth, endDepth), startDepth + endDepth)
                || foldsBack(forward, startRival)
                || foldsBack(forward ^ 1, endRival)
                || isErrorArm(forward, startRival)
                || isErrorArm(forward ^ 1, endRival)
                || isShallowVariant(forward, startRival)
                || isShallowVariant(forward ^ 1, endRival);
    }

    /** A chimera or an indel leaves fewer k-mers than a substitution, since its two sides share a few bases. */
    private boolean isErrorConnection(int link, float lesserRival, float bothRivals) {
        float depth = graph.depth(link);
        return graph.kmers(link) < k
                && (depth < ONE_READ
                        ? lesserRival >= ONE_READ && bothRivals >= CONNECTION_DEPTH
                        : depth * CONNECTION_RATIO <= lesserRival);
    }

    /** Whether a shallow branch soon turns back on the path that it left, as amplification does, often at a hairpin. */
    private boolean foldsBack(int branch, int rival) {
        float depth = graph.depth(branch);
        if (rival == Graph.NONE || depth >= graph.depth(rival)) {
            return false;
        }
        for (int step = branch, kmers = graph.kmers(branch); kmers < 2 * k; kmers += graph.kmers(step)) {
            int back = rival(step ^ 1);
            if (back != Graph.NONE
                    && depth < graph.depth(back)
                    && depth * FOLD_BACK_RATIO <= graph.depth(rival) + graph.depth(back)
                    && (leadsTo(rival, back) || leadsTo(back, rival))) {
                return true;
            }
            step = deepestSuccessor(step, Graph.NONE);
            if (step == Graph.NONE || graph.depth(step) >= graph.depth(rival)) {
                return false;
            }
        }
        return false;
    }

    /** Whether the deepest path from one node soon reaches another. */
    private boolean leadsTo(int from, int to) {
        int step = from;
        for (int bases = 0; step != Graph.NONE && step != to; step = deepestSuccessor(step, Graph.NONE)) {
            bases += graph.kmers(step);
            if (bases > FOLD_BACK_BASES) {
                return false;
            }
        }
        return step == to;
    }

    private boolean isErrorTip(int tip, int rival) {
        if (rival == Graph.NONE) {
            return false;
        }
        float depth = graph.depth(tip);
        if (graph.kmers(tip) > 2 * k && depth >= ONE_READ) {
            return false;
        }
        boolean outweighed = Math.max(1, depth) * TIP_RATIO <= graph.depth(rival);
        boolean lesserTwig =
                graph.kmers(tip) < k && graph.kmers(rival) < k && graph.outDegree(rival) == 0 && isWeaker(tip, rival);
        return outweighed
                || lesserTwig
                || (hasShadow(tip, rival) && (shadowGoesOn ? depth <= 2 * shadowDepth + 1 : isWeaker(tip, rival)));
    }

    private boolean isErrorArm(int arm, int rival) {
        float depth = graph.depth(arm);
        return rival != Graph.NONE
                && (depth < ONE_READ || depth * BUBBLE_RATIO <= graph.depth(rival))
                && isWeaker(arm, rival)
                && hasShadow(arm, rival)
                && (depth * BUBBLE_RATIO <= shadowDepth || (depth < ONE_READ && shadowDepth < CORRECTED_DEPTH));
    }

    /** Whether a branch differs from its shadow in a few bases, among strains that are too shallow to be told apart. */
    private boolean isShallowVariant(int branch, int rival) {
        return rival != Graph.NONE
                && (graph.outDegree(rival) > 0 || graph.outDegree(branch) == 0)
                && graph.depth(branch) < PHASING_DEPTH
                && isWeaker(branch, rival)
                && hasShadow(branch, rival)
                && shadowMismatches <= Math.min(MAX_VARIANTS, graph.kmers(branch) / BASES_PER_MISMATCH)
                && depthAlong(rival) + depthAlong(rival ^ 1) < 2 * PHASING_DEPTH;
    }

    /** The mean depth of the deepest path from a node, each branch on it counted together with its rival. */
    private float depthAlong(int start) {
        float counts = 0;
        int kmers = 0;
        for (int step = start;
                step != Graph.NONE && kmers < SURROUNDING_KMERS;
                step = deepestSuccessor(step, Graph.NONE)) {
            int taken = Math.min(graph.kmers(step), SURROUNDING_KMERS - kmers);
            int rival = rival(step);
            counts += taken * graph.depth(step)
                    + (rival == Graph.NONE ? 0 : Math.min(taken, graph.kmers(rival)) * graph.depth(rival));
            kmers += taken;
        }
        return counts / kmers;
    }

    /** A strict order, so that of two equal nodes just one goes. */
    private boolean isWeaker(int oriented, int other) {
        int order = Float.compare(graph.depth(oriented), graph.depth(other));
        return order != 0 ? order < 0 : oriented >> 1 > other >> 1;
    }

    private int rival(int oriented) {
        int before = graph.firstSuccessor(oriented ^ 1);
        return before == Graph.NONE ? Graph.NONE : deepestSuccessor(before ^ 1, oriented);
    }

    private int deepestSuccessor(int oriented, int excluded) {
        int deepest = Graph.NONE;
        for (int base = 0; base < 4; base++) {
            int successor = graph.successor(oriented, base);
            if (successor != Graph.NONE
                    && successor >> 1 != excluded >> 1
                    && (deepest == Graph.NONE || isWeaker(deepest, successor))) {
                deepest = successor;
            }
        }
        return deepest;
    }

    /** Follows the node's bases from its rival, and notes the depth of that path and whether it outlasts the node. */
    private boolean hasShadow(int oriented, int rival) {
        int kmers = graph.kmers(oriented);
        shadowMismatches = 0;
        double counts = 0;
        for (int step = rival, done = 0; step != Graph.NONE; ) {
            int compared = Math.min(graph.kmers(step), kmers - done);
            shadowMismatches += graph.sequences().mismatches(oriented, k - 1 + done, step, k - 1, compared);
            if (shadowMismatches > 2 + kmers / BASES_PER_MISMATCH) {
                return false;
            }
            counts += (double) graph.depth(step) * compared;
            done += compared;
            if (done == kmers) {
                shadowDepth = (float) (counts / kmers);
                shadowGoesOn = compared < graph.kmers(step) || graph.outDegree(step) > 0;
                return true;
            }
            int named = graph.successor(step, graph.sequences().base(oriented, k - 1 + done));
            step = named != Graph.NONE && named >> 1 != oriented >> 1 ? named : deepestSuccessor(step, oriented);
        }
        return false;
    }
}
