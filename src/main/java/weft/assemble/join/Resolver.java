package weft.assemble.join;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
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
    private final Scope scope;
    private final Workers workers;

    /** The proposals of some ends that are worth keeping, and the sighting that holds each one's route. */
    private record Judged(List<Junctions.Decision> decisions, LongArrayList routes) {}

    public Resolver(Graph graph, FragmentPaths paths, Scope scope, Workers workers) {
        this.paths = paths;
        this.scope = scope;
        this.workers = workers;
        gaps = new Gaps(graph, paths, scope, workers);
        chains = new Chains(graph, paths, gaps, scope);
    }

    /** Until {@link #resolve} runs, each node is a chain. */
    public Chains chains() {
        return chains;
    }

    /** Adds to {@code log} each join that was made, and each that the last round weighed and left. */
    public Chains resolve(Judge judge, Junctions log, Progress progress) {
        progress.expect(ROUNDS.size());
        chains.closePlainCircles();
        try (Scope judging = scope.sibling()) {
            Judge.Scorer scorer = judge.begin(chains, judging);
            Likeness likeness = new Likeness(chains, new Flanks(chains, judging), paths.traits());
            for (int round = 0; round < ROUNDS.size(); round++) {
                try (Scope scratch = scope.sibling()) {
                    long t0 = System.nanoTime(), before = log.size();
                    IntArray ends = openEnds(scratch);
                    likeness.flanks().update(ends, workers);
                    Sightings sightings = survey(ROUNDS.get(round), ends, likeness, scratch);
                    long t1 = System.nanoTime();
                    Junctions judged = new Junctions(scratch);
                    LongArray routes = scratch.longs(0);
                    boolean last = round == ROUNDS.size() - 1;
                    workers.mapOrdered(
                            ends.size(),
                            PROPOSING_ENDS_PER_TASK,
                            () -> new Proposer(chains, gaps, paths.traits(), likeness, sightings, scorer),
                            (proposer, from, to) -> judge(judge, proposer, ends, from, to, last),
                            some -> {
                                some.decisions.forEach(judged::add);
                                routes.append(some.routes.elements(), 0, some.routes.size());
                            });
                    long t2 = System.nanoTime();
                    join(judged, routes, sightings, log, scratch);
                    if (Boolean.getBoolean("rounds")) System.err.printf("%s ends %d accepted %d logged %d; %.2f %.2f %.2f s%n", ROUNDS.get(round), ends.size(), judged.size(), log.size() - before, (t1 - t0) / 1e9, (t2 - t1) / 1e9, (System.nanoTime() - t2) / 1e9);
                }
                progress.advance(1);
            }
            judge.end(chains, judging);
        }
        return chains;
    }

    private IntArray openEnds(Scope scratch) {
        IntArray ends = scratch.ints(0);
        for (int end = 0; end < 2 * chains.graph().nodes(); end++) {
            if (chains.isOpen(end) && chains.outDegree(end) > 0) {
                ends.append(end);
            }
        }
        return ends;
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

    private Judged judge(Judge judge, Proposer proposer, IntArray ends, long from, long to, boolean keepAll) {
        Judged judged = new Judged(new ArrayList<>(), new LongArrayList());
        proposer.propose(ends, from, to, (batch, probabilities) -> {
            for (int i = 0; i < batch.count(); i++) {
                boolean accepted = judge.accepts(probabilities[i], chains.length(batch.end(i, 1)));
                if (accepted || keepAll) {
                    judged.decisions.add(Junctions.describe(chains, batch, i, probabilities[i], accepted));
                    judged.routes.add(batch.sightings[i]);
                }
            }
        });
        return judged;
    }

    private void join(Junctions judged, LongArray routes, Sightings sightings, Junctions log, Scope scratch) {
        LongArray priorities = scratch.longs(judged.size());
        for (long i = 0; i < judged.size(); i++) {
            Junctions.Decision decision = judged.get(i);
            long rank = decision.joined() ? decision.gap() : Integer.MAX_VALUE;
            priorities.set(i, rank << 32 | Integer.MAX_VALUE - Float.floatToIntBits(decision.probability()));
        }
        IntArray order = Sorting.order(priorities, scratch, workers);
        IntArrayList route = new IntArrayList();
        for (long i = 0; i < order.size(); i++) {
            Junctions.Decision decision = judged.get(order.get(i));
            if (chains.isOpen(decision.end()) && chains.isOpen(decision.other())) {
                if (decision.joined()) {
                    long sighting = routes.get(order.get(i));
                    sightings.route(sighting, route);
                    chains.join(sightings.end(sighting), sightings.target(sighting), route, decision.gap());
                }
                log.add(decision);
            }
        }
    }
}
