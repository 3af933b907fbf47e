package weft.assemble.join;

import static weft.assemble.join.PairFeature.*;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.BiConsumer;
import weft.graph.Graph;
import weft.run.IntArray;

/** One thread's pairing of {@link Sightings} into {@link Proposals}, which it has scored in batches. */
final class Proposer {
    private final Graph graph;
    private final Chains chains;
    private final Overlaps overlaps;
    private final SampleTraits traits;
    private final Likeness likeness;
    private final Sightings sightings;
    private final Judge.Scorer scorer;
    private final Proposals batch;
    private final float[] probabilities = new float[Proposals.CAPACITY];
    private final IntArrayList route = new IntArrayList();

    Proposer(
            Chains chains,
            Overlaps overlaps,
            SampleTraits traits,
            Likeness likeness,
            Sightings sightings,
            Judge.Scorer scorer) {
        this.chains = chains;
        this.overlaps = overlaps;
        this.traits = traits;
        this.likeness = likeness;
        this.sightings = sightings;
        this.scorer = scorer;
        graph = chains.graph();
        batch = new Proposals(sightings);
    }

    /** Proposes the joins in which some ends are side 0, and passes each batch on with its probabilities. */
    void propose(IntArray ends, long from, long to, BiConsumer<Proposals, float[]> onScored) {
        for (long i = from; i < to; i++) {
            propose(ends.get(i), onScored);
        }
        flush(onScored);
    }

    private void propose(int end, BiConsumer<Proposals, float[]> onScored) {
        for (long sighting = sightings.first(end); sighting != Sightings.NONE; sighting = sightings.next(sighting)) {
            int other = sightings.target(sighting);
            int order = Integer.compare(chains.length(end), chains.length(other));
            long answer = order > 0 || (order == 0 && end < other) ? sightings.answer(sighting) : Sightings.NONE;
            if (answer != Sightings.NONE && !chains.isFalseCircle(end, other, sightings.gap(sighting))) {
                add(sighting, answer);
                if (batch.count == Proposals.CAPACITY) {
                    flush(onScored);
                }
            }
        }
    }

    private void flush(BiConsumer<Proposals, float[]> onScored) {
        if (batch.count > 0) {
            scorer.score(batch, probabilities);
            onScored.accept(batch, probabilities);
            batch.count = 0;
        }
    }

    private void add(long sighting, long answer) {
        int end = sightings.end(sighting);
        int other = sightings.end(answer);
        int row = batch.count * Proposals.ROW_FLOATS;
        for (int feature = 0; feature < SideFeature.COUNT; feature++) {
            batch.rows[row + feature] = sightings.feature(sighting, feature);
            batch.rows[row + SideFeature.COUNT + feature] = sightings.feature(answer, feature);
        }
        int chance = SideFeature.ROUTE_CHANCE.ordinal();
        long chosen = sightings.feature(answer, chance) > sightings.feature(sighting, chance) ? answer : sighting;
        batch.ends[2 * batch.count] = end;
        batch.ends[2 * batch.count + 1] = other;
        batch.gaps[batch.count] = sightings.gap(chosen);
        batch.sightings[batch.count] = chosen;
        batch.set(SAME_ROUTE, sightings.gap(sighting) == sightings.gap(answer) ? 1 : 0);
        double depth = Math.sqrt(chains.depth(end) * chains.depth(other));
        describeSpan(sightings.gap(chosen), Math.min(chains.depth(end), chains.depth(other)));
        describeLikeness(end, other, sightings.gap(chosen));
        sightings.route(chosen, route);
        describeBridge(depth);
        describeGaps(sightings.end(chosen));
        batch.count++;
    }

    private void describeSpan(int gap, double depth) {
        int span = Math.max(graph.k(), gap + 2 * graph.k());
        batch.set(SPAN, Math.log(span));
        batch.set(
                EXPECTED_SUPPORT, Math.log1p(Math.min(Surveyor.MAX_TELLING_DEPTH, depth * traits.coveringShare(span))));
        batch.set(FRAGMENT_LENGTH, Math.log(traits.meanLength()));
        batch.set(CHIMERA_SHARE, Math.log(1e-3 + traits.chimeraShare()));
        batch.set(DEPTH_DRIFT, Math.log(traits.depthDrift()));
    }

    private void describeLikeness(int end, int other, int gap) {
        Flanks flanks = likeness.flanks();
        batch.set(DEPTH_DIFFERENCE, Math.log(0.05 + Math.abs(likeness.logDepthRatio(end, other))));
        batch.set(DEPTH_MISFIT, Math.log1p(likeness.depthMisfit(end, other)));
        batch.set(COMPOSITION, flanks.excess(end, other));
        batch.set(COMPOSITION_NOISE, Math.log(flanks.noise(end, other)));
        batch.set(GC_DIFFERENCE, Math.abs(flanks.gc(end) - flanks.gc(other)));
        double skews = -flanks.skew(end) * flanks.skew(other);
        batch.set(SKEW_AGREEMENT, Math.copySign(Math.sqrt(Math.abs(skews)), skews));
        int doubled = likeness.doubledBases(end, other, gap);
        batch.set(DOUBLED_BASES, Math.log1p(doubled));
        batch.set(DOUBLED_ODDS, Likeness.siteLogOdds(doubled));
        batch.set(CLOSES_CIRCLE, chains.farEnd(end) == other ? 1 : 0);
    }

    private void describeBridge(double depth) {
        double kmers = 0;
        double counts = 0;
        double room = 0;
        double crowded = 0;
        float most = 0;
        float least = Float.MAX_VALUE;
        for (int i = 0; i < route.size(); i++) {
            int node = route.getInt(i);
            kmers += graph.kmers(node);
            counts += (double) graph.kmers(node) * graph.depth(node);
            room += (double) graph.kmers(node) * chains.room(node);
            crowded += chains.room(node) < depth / 2 ? graph.kmers(node) : 0;
            most = Math.max(most, graph.depth(node));
            least = Math.min(least, graph.depth(node));
        }
        boolean direct = route.isEmpty();
        batch.set(BRIDGE_NODES, Math.log1p(route.size()));
        batch.set(BRIDGE_MEAN_DEPTH_RATIO, direct ? 0 : Math.log(counts / kmers / depth));
        batch.set(BRIDGE_MAX_DEPTH_RATIO, direct ? 0 : Math.log(most / depth));
        batch.set(BRIDGE_MIN_DEPTH_RATIO, direct ? 0 : Math.log(least / depth));
        batch.set(BRIDGE_CROWDED_KMERS, Math.log1p(crowded));
        batch.set(BRIDGE_ROOM, direct ? 0 : Math.log(Math.max(0.1, room / kmers / depth)));
    }

    private void describeGaps(int start) {
        int count = 0;
        int weakest = Graph.NONE;
        for (int i = 0; i <= route.size(); i++) {
            int node = i == 0 ? start : route.getInt(i - 1);
            if (graph.outDegree(node) == 0) {
                count++;
                weakest = weakest == Graph.NONE || overlaps.bits(node) < overlaps.bits(weakest) ? node : weakest;
            }
        }
        batch.set(GAPS, Math.log1p(count));
        batch.set(GAP_BITS, count == 0 ? Double.NaN : Math.log(overlaps.bits(weakest)));
        batch.set(GAP_OVERLAP, count == 0 ? Double.NaN : Math.log(overlaps.overlapAfter(weakest)));
        batch.set(GAP_MISMATCHES, count == 0 ? 0 : Math.log1p(overlaps.mismatches(weakest)));
        batch.set(GAP_RIVAL_BITS, count == 0 ? 0 : (double) overlaps.rivalBits(weakest) / overlaps.bits(weakest));
        batch.set(GAP_COMPLEXITY, count == 0 ? Double.NaN : complexity(weakest));
    }

    private double complexity(int end) {
        int words = Math.min(32, overlaps.overlapAfter(end)) - 2;
        long bases = graph.sequences().word(end ^ 1, 0);
        long seen = 0;
        for (int at = 0; at < words; at++) {
            seen |= 1L << (bases >>> 2 * at & 63);
        }
        return (double) Long.bitCount(seen) / words;
    }
}
