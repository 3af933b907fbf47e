package weft.assemble.layout;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.util.List;
import weft.assemble.join.Chains;
import weft.assemble.join.InsertSizes;
import weft.assemble.join.Junctions;
import weft.assemble.join.Trail;
import weft.graph.Graph;
import weft.run.ByteArray;
import weft.run.IntArray;
import weft.run.LongArray;
import weft.run.Run;
import weft.run.Scope;
import weft.run.Sorting;
import weft.run.Workers;
import weft.seq.Circles;
import weft.seq.Sequences;

/** Spells chains into a {@link Draft}, leaving out those that longer chains already hold in their bridges. */
public final class Drafter {
    /** A chain is kept if this share of its anchors' k-mers is in no longer chain. */
    private static final float MIN_NEW_SHARE = 0.5f;

    /** A chain that is both shorter and shallower than this is a few reads that overlap, and too uncertain to be of use. */
    private static final int SCRAP_BASES = 500;

    private static final float SCRAP_DEPTH = 2;

    private static final int CHAINS_PER_TASK = 64;

    /** The chains that are too short to be contigs, or are scraps. */
    private record Dropped(int minContigLength, long chains, long bases) {}

    private final Chains chains;
    private final Graph graph;
    private final Overhangs overhangs;
    private final Draft draft;
    private final Workers workers;

    /** By segment: an end of its chain. The segment is the chain read from there. */
    private final IntArray segmentEnds;

    /** By node that is an anchor of a segment: the segment + 1, and where in it the node starts. */
    private final IntArray segmentOf;

    private final IntArray offsetOf;

    private Drafter(Chains chains, Draft draft, Scope scratch, Workers workers) {
        this.chains = chains;
        this.draft = draft;
        this.workers = workers;
        graph = chains.graph();
        overhangs = new Overhangs(chains);
        segmentEnds = scratch.ints(0);
        segmentOf = scratch.ints(graph.nodes());
        offsetOf = scratch.ints(graph.nodes());
    }

    public static Draft draft(
            Chains chains, Junctions junctions, List<InsertSizes> libraries, int minContigBases, Scope scope, Run run) {
        Draft draft = new Draft(junctions, libraries, scope);
        try (Scope scratch = scope.sibling()) {
            Drafter drafter = new Drafter(chains, draft, scratch, run.workers());
            run.summary("dropped", drafter.chooseSegments(minContigBases, scratch));
            drafter.spell();
            drafter.link();
            drafter.locateJunctions();
        }
        return draft;
    }

    private Dropped chooseSegments(int minContigBases, Scope scratch) {
        Dropped dropped = new Dropped(minContigBases, 0, 0);
        IntArray ends = scratch.ints(0);
        for (int end = 0; end < 2 * graph.nodes(); end++) {
            if (chains.isEnd(end) && end < chains.farEnd(end)) {
                ends.append(end);
            }
        }
        for (long i = 0; i < chains.circles().size(); i++) {
            ends.append(chains.circles().get(i));
        }
        LongArray keys = scratch.longs(ends.size());
        for (long i = 0; i < ends.size(); i++) {
            keys.set(i, -chains.length(ends.get(i)));
        }
        IntArray order = Sorting.order(keys, scratch, workers);
        ByteArray spelled = scratch.bytes(graph.nodes());
        Trail trail = new Trail();
        for (long i = 0; i < order.size(); i++) {
            int end = ends.get(order.get(i));
            chains.walk(end ^ 1, Integer.MAX_VALUE, trail);
            boolean contig = chains.length(end) >= Math.max(minContigBases, graph.k());
            boolean linked = chains.outDegree(end) > 0 && chains.outDegree(chains.farEnd(end)) > 0;
            boolean wanted = contig
                    ? chains.length(end) >= SCRAP_BASES || chains.depth(end) >= SCRAP_DEPTH
                    : linked && chains.isEnd(end);
            if (newKmers(trail, spelled) >= MIN_NEW_SHARE * chains.anchorKmers(end)) {
                if (wanted) {
                    addSegment(end, trail, contig, spelled);
                }
                if (!(wanted && contig)) {
                    dropped = new Dropped(minContigBases, dropped.chains + 1, dropped.bases + chains.length(end));
                }
            }
        }
        return dropped;
    }

    private long newKmers(Trail trail, ByteArray spelled) {
        long kmers = 0;
        for (int step = 0; step < trail.size(); step++) {
            kmers +=
                    trail.isAnchor(step) && spelled.get(trail.node(step) >> 1) == 0 ? graph.kmers(trail.node(step)) : 0;
        }
        return kmers;
    }

    private void addSegment(int end, Trail trail, boolean contig, ByteArray spelled) {
        segmentEnds.append(end);
        draft.segmentDepths().append(chains.depth(end));
        (contig ? draft.contigs() : draft.connectors()).reserve(spelledLength(end));
        if (contig) {
            draft.circular().append((byte) (chains.isEnd(end) ? 0 : 1));
        }
        int before = overhangs.length(end);
        for (int step = 0; step < trail.size(); step++) {
            int node = trail.node(step) >> 1;
            spelled.set(node, (byte) 1);
            if (trail.isAnchor(step)) {
                segmentOf.set(node, (int) segmentEnds.size());
                offsetOf.set(node, before + trail.offset(step));
            }
        }
    }

    private int spelledLength(int end) {
        return chains.length(end)
                + (chains.isEnd(end) ? overhangs.length(end) + overhangs.length(chains.farEnd(end)) : 0);
    }

    private void spell() {
        int contigs = draft.contigs().count();
        workers.forRanges(segmentEnds.size(), CHAINS_PER_TASK, Trail::new, (trail, from, to) -> {
            byte[] bases = new byte[0];
            for (int segment = (int) from; segment < to; segment++) {
                int end = segmentEnds.get(segment);
                chains.walk(end ^ 1, Integer.MAX_VALUE, trail);
                bases = trail.spell(graph, chains.length(end), ByteArrays.grow(bases, spelledLength(end), 0));
                if (chains.isEnd(end)) {
                    overhangs.extend(end, bases);
                } else {
                    Circles.rotate(bases, chains.length(end), graph.k());
                }
                Sequences sequences = segment < contigs ? draft.contigs() : draft.connectors();
                sequences.set(segment < contigs ? segment : segment - contigs, bases);
            }
        });
    }

    /** Links the segments whose ends are still neighbours in the graph, each pair once, and each circle to itself. */
    private void link() {
        for (int oriented = 0; oriented < 2 * segmentEnds.size(); oriented++) {
            int start = segmentEnds.get(oriented >> 1);
            if (chains.isEnd(start)) {
                linkEnd(oriented, (oriented & 1) == 1 ? start : chains.farEnd(start));
            } else if ((oriented & 1) == 0) {
                addLink(oriented, oriented, 0);
            }
        }
    }

    /** An end that overhangs is linked where it lands, and from its own side only. */
    private void linkEnd(int oriented, int end) {
        if (overhangs.length(end) > 0) {
            Overhangs.Landing landing = overhangs.landing(end);
            addLink(oriented, segmentStartingWith(landing.node()), graph.k() - 1 + landing.bases());
            return;
        }
        for (int way = 0; way < 4; way++) {
            int next = chains.successor(end, way);
            if (next != Graph.NONE && oriented <= (segmentStartingWith(next) ^ 1)) {
                addLink(oriented, segmentStartingWith(next), chains.overlapAfter(end));
            }
        }
    }

    /** The oriented segment whose first bases are a node's, or {@link Draft#NOWHERE}. */
    private int segmentStartingWith(int node) {
        int segment = segmentOf.get(node >> 1) - 1;
        return segment < 0 || !chains.isEnd(node ^ 1) || overhangs.length(node ^ 1) > 0
                ? Draft.NOWHERE
                : 2 * segment + (segmentEnds.get(segment) == (node ^ 1) ? 0 : 1);
    }

    private void addLink(int from, int to, int overlap) {
        if (to != Draft.NOWHERE) {
            draft.links().append(new int[] {from, to, overlap}, 0, 3);
        }
    }

    private void locateJunctions() {
        for (long junction = 0; junction < draft.junctions().size(); junction++) {
            Junctions.Decision decision = draft.junctions().get(junction);
            locate(decision.end() >> 1);
            locate(decision.other() >> 1);
        }
    }

    private void locate(int node) {
        int segment = segmentOf.get(node) - 1;
        draft.junctionSites().append(segment < draft.contigs().count() ? segment : Draft.NOWHERE);
        draft.junctionSites().append(offsetOf.get(node) + graph.length(2 * node) / 2);
    }
}
