package weft.assemble.join;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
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
    private static final int PROPOSING_ENDS_PER_TASK = 4096;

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
    private final Overlaps overlaps;
    private final Chains chains;
    private final Scope scope;
    private final Workers workers;

    /** The proposals that are worth keeping, and the sighting that holds each one's route. */
    private record Judged(Junctions decisions, LongArray routes) {}

    public Resolver(Graph graph, FragmentPaths paths, Scope scope, Workers workers) {
        this.paths = paths;
        this.scope = scope;
        this.workers = workers;
        overlaps = new Overlaps(graph, paths, scope, workers);
        chains = new Chains(graph, paths, overlaps, scope);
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
                    IntArray ends = openEnds(scratch);
                    likeness.flanks().update(ends, workers);
                    Sightings sightings = survey(ROUNDS.get(round), ends, likeness, scratch);
                    Supplier<Proposer> newProposer =
                            () -> new Proposer(chains, overlaps, paths.traits(), likeness, sightings, scorer);
                    join(judge(judge, newProposer, ends, round == ROUNDS.size() - 1, scratch), sightings, log, scratch);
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
        workers.forRanges(
                ends.size(),
                ENDS_PER_TASK,
                () -> new Surveyor(chains, paths, likeness, round),
                (surveyor, from, to) -> {
                    for (long i = from; i < to; i++) {
                        if (round.admits(chains, ends.get(i))) {
                            surveyor.survey(ends.get(i));
                        }
                    }
                    sightings.drain(surveyor.encoded);
                });
        return sightings;
    }

    /** Keeps the accepted proposals, or all, in the order of their ends. */
    private Judged judge(Judge judge, Supplier<Proposer> newProposer, IntArray ends, boolean keepAll, Scope scratch) {
        record Kept(Junctions.Decision decision, long route) {}
        Judged judged = new Judged(new Junctions(scratch), scratch.longs(0));
        workers.mapOrdered(
                ends.size(),
                PROPOSING_ENDS_PER_TASK,
                newProposer,
                (proposer, from, to) -> {
                    List<Kept> kept = new ArrayList<>();
                    proposer.propose(ends, from, to, (batch, probabilities) -> {
                        for (int i = 0; i < batch.count(); i++) {
                            boolean accepted = judge.accepts(batch, i, probabilities[i]);
                            if (accepted || keepAll) {
                                kept.add(new Kept(
                                        Junctions.describe(chains, batch, i, probabilities[i], accepted),
                                        batch.sightings[i]));
                            }
                        }
                    });
                    return kept;
                },
                kept -> kept.forEach(one -> {
                    judged.decisions.add(one.decision);
                    judged.routes.append(one.route);
                }));
        return judged;
    }

    private void join(Judged all, Sightings sightings, Junctions log, Scope scratch) {
        Junctions judged = all.decisions;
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
            // An earlier join of this round may have taken an end, or made the two chains one.
            if (chains.isOpen(decision.end())
                    && chains.isOpen(decision.other())
                    && !chains.isFalseCircle(decision.end(), decision.other(), decision.gap())) {
                if (decision.joined()) {
                    long sighting = all.routes.get(order.get(i));
                    sightings.route(sighting, route);
                    chains.join(sightings.end(sighting), sightings.target(sighting), route, decision.gap());
                }
                log.add(decision);
            }
        }
    }
}
