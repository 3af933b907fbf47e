package weft.assemble.join;

import static weft.assemble.join.SideFeature.*;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import weft.graph.Graph;

/** One thread's making of {@link Sightings}: searches from an end, ranks what it finds, and describes the best. */
final class Surveyor {
    /** Keeps log odds finite. */
    private static final double LEAST_CHANCE = 1e-4;

    /** Without a supporter, a near target needs this much flow to be worth judging. */
    private static final float MIN_UNSUPPORTED_FLOW = 0.3f;

    /** Past this depth the voters are capped, and a join looks the same however deep it is. */
    static final float MAX_TELLING_DEPTH = 100;

    final IntArrayList encoded = new IntArrayList();

    private final Graph graph;
    private final Chains chains;
    private final Likeness likeness;
    private final Round round;
    private final Voters voters;
    private final Lookout lookout;
    private final Trail head = new Trail();
    private final IntArrayList targets = new IntArrayList();
    private final IntArrayList route = new IntArrayList();
    private final float[] features = new float[SideFeature.COUNT];

    /** By stop that is a target: its supporters, the voters that end on its chain, and its weight among rivals. */
    private final long[] supporters = new long[Lookout.MAX_STOPS];

    private final long[] endingOnChain = new long[Lookout.MAX_STOPS];
    private final int[] doubledBases = new int[Lookout.MAX_STOPS];
    private final double[] merits = new double[Lookout.MAX_STOPS];

    Surveyor(Chains chains, FragmentPaths paths, Likeness likeness, Round round) {
        this.chains = chains;
        this.likeness = likeness;
        this.round = round;
        graph = chains.graph();
        voters = new Voters(chains, paths);
        lookout = new Lookout(chains, voters, paths.traits().reach());
    }

    void survey(int end) {
        voters.gather(end);
        lookout.search(end, round);
        targets.clear();
        for (int stop = 1; stop < lookout.stops(); stop++) {
            if (lookout.isTarget(stop)) {
                weigh(end, stop);
                targets.add(stop);
            }
        }
        IntArrays.mergeSort(targets.elements(), 0, targets.size(), (a, b) -> Double.compare(rank(b), rank(a)));
        describeEnd(end);
        for (int i = 0, proposed = 0; i < targets.size() && proposed < round.maxTargets(); i++) {
            int stop = targets.getInt(i);
            if (round.admits(chains, targetEnd(stop))
                    && (round.far() || supporters[stop] != 0 || lookout.flow(stop) >= MIN_UNSUPPORTED_FLOW)
                    && isBestStopOfNode(i)) {
                describeTarget(end, stop);
                Sightings.encode(encoded, end, targetEnd(stop), lookout.position(stop), features, route);
                proposed++;
            }
        }
    }

    private int targetEnd(int stop) {
        return lookout.node(stop) ^ 1;
    }

    private boolean isBestStopOfNode(int rank) {
        int better = 0;
        while (lookout.node(targets.getInt(better)) != lookout.node(targets.getInt(rank))) {
            better++;
        }
        return better == rank;
    }

    private double rank(int stop) {
        return round.far() ? merits[stop] : lookout.flow(stop) * (1 + Long.bitCount(supporters[stop]));
    }

    private void weigh(int end, int stop) {
        int gap = lookout.position(stop);
        supporters[stop] = 0;
        endingOnChain[stop] = 0;
        chains.walk(lookout.node(stop), voters.farthest() - gap + graph.k(), head);
        for (int step = 0; step < head.size(); step++) {
            supporters[stop] |= head.isAnchor(step) ? voters.on(head.node(step), gap + head.offset(step)) : 0;
            endingOnChain[stop] |= step > 0 ? voters.endingOn(head.node(step)) : 0;
        }
        doubledBases[stop] = likeness.doubledBases(end, targetEnd(stop), gap);
        double logOdds = likeness.logOdds(end, targetEnd(stop)) + Likeness.siteLogOdds(doubledBases[stop]);
        merits[stop] = lookout.flow(stop) * Math.exp(logOdds) * (1 + Long.bitCount(supporters[stop]));
    }

    private void describeEnd(int end) {
        float depth = chains.depth(end);
        Trail tail = voters.tail();
        double counts = 0;
        int kmers = 0;
        for (int step = 0; step < tail.size(); step++) {
            int weight = tail.isAnchor(step) ? graph.kmers(tail.node(step)) : 0;
            counts += (double) weight * graph.depth(tail.node(step));
            kmers += weight;
        }
        setCount(CHAIN_LENGTH, chains.length(end));
        setCount(ANCHOR_KMERS, chains.anchorKmers(end));
        set(CHAIN_DEPTH, Math.log(Math.min(MAX_TELLING_DEPTH, depth)));
        set(TAIL_DEPTH_RATIO, Math.log(counts / kmers / depth));
        setCount(END_KMERS, graph.kmers(end));
        set(END_DEPTH_RATIO, Math.log(graph.depth(end) / depth));
        setCount(WAYS_OUT, chains.outDegree(end));
        setCount(FAR_WAYS_OUT, chains.outDegree(chains.farEnd(end)));
        setCount(VOTERS, voters.count());
        setCount(FOREIGN, voters.foreign());
        set(UNEXPLORED, Math.log(LEAST_CHANCE + lookout.unexplored()));
    }

    private void describeTarget(int end, int target) {
        lookout.markUpstream(target);
        long agreeing = supporters[target] | endingOnChain[target];
        int rivals = 0;
        int rivalSupport = 0;
        int rivalDoubled = 0;
        int bestRival = Lookout.NO_STOP;
        double rivalMerit = lookout.unexplored();
        for (int stop = 1; stop < lookout.stops(); stop++) {
            if (!lookout.isRival(stop, target)) {
                agreeing |= voters.endingOn(lookout.node(stop));
            } else if (lookout.isTarget(stop)) {
                rivals++;
                rivalSupport = Math.max(rivalSupport, Long.bitCount(supporters[stop] & ~supporters[target]));
                rivalDoubled = Math.max(rivalDoubled, doubledBases[stop]);
                rivalMerit += merits[stop];
                bestRival = bestRival == Lookout.NO_STOP || merits[stop] > merits[bestRival] ? stop : bestRival;
            }
        }
        describeVotes(supporters[target], voters.all() & ~agreeing, lookout.loyal(target));
        set(FLOW, Math.log((LEAST_CHANCE + lookout.flow(target)) / (LEAST_CHANCE + 1 - lookout.flow(target))));
        set(ROUTE_CHANCE, Math.log(LEAST_CHANCE + lookout.chance(target)));
        setCount(RIVALS, rivals);
        set(RIVAL_DOUBLED_BASES, Likeness.siteLogOdds(rivalDoubled));
        setCount(RIVAL_SUPPORT, rivalSupport);
        set(MERIT, Math.log((LEAST_CHANCE + merits[target]) / (LEAST_CHANCE + rivalMerit)));
        describeRival(end, bestRival);
        describeRoute(target);
    }

    private void describeVotes(long support, long against, long loyal) {
        setCount(SUPPORT, Long.bitCount(support));
        setCount(LOYAL_SUPPORT, Long.bitCount(support & loyal));
        setCount(AGAINST, Long.bitCount(against));
        setCount(DEEPER_SUPPORT, Long.bitCount(support & voters.deeperThan(voters.deepest(against))));
        setCount(DEEPER_AGAINST, Long.bitCount(against & voters.deeperThan(voters.deepest(support))));
        setCount(SUPPORT_REACH, voters.deepest(support));
    }

    private void describeRival(int end, int stop) {
        boolean none = stop == Lookout.NO_STOP;
        int rival = none ? end : targetEnd(stop);
        set(RIVAL_FLOW, Math.log(LEAST_CHANCE + (none ? 0 : lookout.flow(stop))));
        set(RIVAL_DEPTH_RATIO, none ? Double.NaN : likeness.logDepthRatio(end, rival));
        set(RIVAL_DEPTH_MISFIT, none ? Double.NaN : Math.log1p(likeness.depthMisfit(end, rival)));
        set(RIVAL_COMPOSITION, none ? Double.NaN : likeness.flanks().excess(end, rival));
        setCount(RIVAL_LENGTH, none ? 0 : chains.length(rival));
        set(RIVAL_IS_OWN_END, rival == chains.farEnd(end) ? 1 : 0);
    }

    private void describeRoute(int target) {
        route.clear();
        int skipped = 0;
        for (int stop = lookout.parent(target); stop > 0; stop = lookout.parent(stop)) {
            route.add(lookout.node(stop));
            skipped = Math.max(skipped, lookout.isTarget(stop) ? chains.length(targetEnd(stop)) : 0);
        }
        IntArrays.reverse(route.elements(), 0, route.size());
        setCount(SKIPPED_LENGTH, skipped);
    }

    private void set(SideFeature feature, double value) {
        features[feature.ordinal()] = (float) value;
    }

    private void setCount(SideFeature feature, int count) {
        set(feature, Math.log(1.0 + count));
    }
}
