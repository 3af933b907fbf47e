package weft.assemble.join;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import weft.graph.Graph;
import weft.run.IntArray;
import weft.run.LongArray;
import weft.run.Progress;
import weft.run.Scope;
import weft.run.Sorting;
import weft.run.Workers;

/**
 * Partitions the graph's junctions, in rounds. Every open end looks for what follows it; ends that find each other are
 * proposed; the judge scores them; and the accepted joins are made, shortest bridge first. Longer chains then know their
 * depth better and reach further. All but the joining runs in parallel, on chains that stand still.
 */
public final class Resolver {
    private static final int ENDS_PER_TASK = 256;
    private static final int PROPOSING_ENDS_PER_TASK = 8192;

    /** Fragments first, and what they cannot span last, on ever longer chains. */
    private static final List<Round> ROUNDS = List.of(
            new Round(false, false, 0),
            new Round(false, false, 0),
            new Round(true, false, 0),
            new Round(false, true, 150),
            new Round(true, true, 150),
            new Round(true, true, 400),
            new Round(true, true, 1000),
            new Round(true, false, 0),
            new Round(true, true, 3000),
            new Round(true, true, 1000),
            new Round(true, true, 150));

    private final FragmentPaths paths;
    private final Gaps gaps;
    private final Chains chains;
    private final Junctions junctions;
    private final Scope scope;
    private final Workers workers;

    public Resolver(Graph graph, FragmentPaths paths, Scope scope, Workers workers) {
        this.paths = paths;
        this.scope = scope;
        this.workers = workers;
        gaps = new Gaps(graph, paths, scope, workers);
        chains = new Chains(graph, gaps, scope);
        junctions = new Junctions(scope);
    }

    public Chains chains() {
        return chains;
    }

    public Junctions junctions() {
        return junctions;
    }

    public void resolve(Judge judge, Progress progress) {
        progress.expect(ROUNDS.size());
        chains.closePlainCircles();
        try (Scope judging = scope.sibling()) {
            Judge.Scorer scorer = judge.begin(chains, judging);
            for (int round = 0; round < ROUNDS.size(); round++) {
                try (Scope scratch = scope.sibling()) {
                    run(ROUNDS.get(round), scorer, judge.cutOff(), round == ROUNDS.size() - 1, scratch);
                }
                progress.advance(1);
            }
        }
    }

    private void run(Round round, Judge.Scorer scorer, float cutOff, boolean last, Scope scratch) {
        long t0 = System.nanoTime();
        IntArray ends = scratch.ints(0);
        for (int end = 0; end < 2 * chains.graph().nodes(); end++) {
            if (chains.isOpen(end) && chains.outDegree(end) > 0) {
                ends.append(end);
            }
        }
        Likeness likeness = new Likeness(chains, new Compositions(chains, ends, scratch, workers), paths);
        Sightings sightings = survey(round, ends, likeness, scratch);
        long t1 = System.nanoTime();

        record Scored(List<Junctions.Decision> decisions, LongArrayList routes) {}
        Junctions weighed = new Junctions(scratch);
        LongArray routes = scratch.longs(0);
        LongArray priorities = scratch.longs(0);
        java.util.concurrent.atomic.AtomicLong total = new java.util.concurrent.atomic.AtomicLong();
        workers.mapOrdered(
                ends.size(),
                PROPOSING_ENDS_PER_TASK,
                () -> new Proposer(chains, gaps, paths, likeness, sightings, scorer),
                (proposer, from, to) -> {
                    Scored scored = new Scored(new ArrayList<>(), new LongArrayList());
                    BiConsumer<Proposals, float[]> keep = (batch, probabilities) -> {
                        total.addAndGet(batch.count());
                        for (int i = 0; i < batch.count(); i++) {
                            if (last || probabilities[i] >= cutOff) {
                                scored.decisions.add(Junctions.describe(batch, i, probabilities[i]));
                                scored.routes.add(batch.sightings[i]);
                            }
                        }
                    };
                    for (long i = from; i < to; i++) {
                        proposer.propose(ends.get(i), keep);
                    }
                    proposer.flush(keep);
                    return scored;
                },
                scored -> {
                    routes.append(scored.routes.elements(), 0, scored.routes.size());
                    for (Junctions.Decision decision : scored.decisions) {
                        weighed.add(decision, false);
                        priorities.append((long) decision.gap() << 32 | ~Float.floatToIntBits(decision.probability()) & 0xffff_ffffL);
                    }
                });
        long t2 = System.nanoTime();
        long before = junctions.size();
        commit(weighed, routes, Sorting.order(priorities, scratch, workers), sightings, cutOff);
        if (Boolean.getBoolean("rounds")) System.err.printf("%s ends %d proposals %d accepted %d logged %d; %.2f %.2f %.2f s%n", round, ends.size(), total.get(), weighed.size(), junctions.size() - before, (t1 - t0) / 1e9, (t2 - t1) / 1e9, (System.nanoTime() - t2) / 1e9);
    }

    private Sightings survey(Round round, IntArray ends, Likeness likeness, Scope scratch) {
        Sightings sightings = new Sightings(chains.graph(), scratch);
        workers.forRanges(ends.size(), ENDS_PER_TASK, () -> new Surveyor(chains, paths, likeness, round), (surveyor, from, to) -> {
            for (long i = from; i < to; i++) {
                if (round.admits(chains, ends.get(i))) {
                    surveyor.survey(ends.get(i));
                }
            }
            sightings.drain(surveyor.encoded);
        });
        return sightings;
    }

    private void commit(Junctions weighed, LongArray routes, IntArray order, Sightings sightings, float cutOff) {
        IntArrayList route = new IntArrayList();
        for (long i = 0; i < order.size(); i++) {
            Junctions.Decision decision = weighed.get(order.get(i));
            if (chains.isOpen(decision.end()) && chains.isOpen(decision.other())) {
                boolean joined = decision.probability() >= cutOff;
                if (joined) {
                    long sighting = routes.get(order.get(i));
                    sightings.route(sighting, route);
                    chains.join(sightings.end(sighting), sightings.target(sighting), route, decision.gap());
                }
                junctions.add(decision, joined);
            }
        }
    }
}
