package weft.assemble.join;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import weft.graph.Graph;
import weft.run.IntArray;
import weft.run.LongArray;
import weft.run.Scope;
import weft.run.Workers;
import weft.seq.Packed;

/**
 * Edges across the holes that low depth leaves: two dead ends that overlap by less than k - 1 bases, or with mismatches.
 * Each dead end gets at most one, to the end that likes it best in return. They are proposals, for the partition to judge.
 *
 * <p>An overlap's <i>bits</i> are the log odds against its arising by chance among the ends that were searched. The longer
 * the nodes, the fewer there are, and the shorter the overlap that means something.
 */
final class Overlaps {
    /** The node lengths from which ends are searched against each other. */
    private static final int[] LENGTH_CLASSES = {0, 500, 2000};

    private static final int MIN_BITS = 5;
    private static final int MISMATCH_BITS = 8;
    private static final int BASES_PER_MISMATCH = 8;

    /** A fragment with a part on each end leaves only a few offsets to try. */
    private static final int LINKED_SEARCH_BITS = 4;

    private static final int MIN_LINKED_OVERLAP = 5;
    private static final int MAX_OVERLAP = 140;
    private static final int SEEDS_PER_END = 3;
    private static final int MIN_SEED_BASES = 8;

    private final Graph graph;

    /** By oriented node, its best overlap: bits (10), bases (8), mismatches (8), and the other end (32). */
    private final LongArray best;

    /** By oriented node: the bits of its best overlap with any other end than its best. */
    private final IntArray rivalBits;

    /** Pairs of an end and an overlap, while the search runs. */
    private final LongArray found;

    Overlaps(Graph graph, FragmentPaths paths, Scope scope, Workers workers) {
        this.graph = graph;
        best = scope.longs(2L * graph.nodes());
        rivalBits = scope.ints(2L * graph.nodes());
        found = scope.longs(0);
        for (int minLength : LENGTH_CLASSES) {
            try (Scope scratch = scope.sibling()) {
                searchAmong(deadEnds(minLength, scratch), minLength == 0, scratch, workers);
            }
        }
        paths.forEach(workers, fragment -> searchLinked(paths, fragment));
        for (long i = 0; i < found.size(); i += 2) {
            best.set(found.get(i), Math.max(best.get(found.get(i)), found.get(i + 1)));
        }
        for (long i = 0; i < found.size(); i += 2) {
            long end = found.get(i);
            if ((int) found.get(i + 1) != (int) best.get(end)) {
                rivalBits.set(end, Math.max(rivalBits.get(end), (int) (found.get(i + 1) >>> 48)));
            }
        }
        found.free();
    }

    /** The oriented node across the gap from this one's end, or {@link Graph#NONE}. */
    int successor(int oriented) {
        long overlap = best.get(oriented);
        return overlap != 0 && (int) best.get((int) overlap) == oriented ? (int) overlap ^ 1 : Graph.NONE;
    }

    /** The bases that a node shares with whatever follows it. */
    int overlapAfter(int oriented) {
        long overlap = best.get(oriented);
        return overlap == 0 ? graph.k() - 1 : (int) (overlap >>> 40) & 255;
    }

    int mismatches(int oriented) {
        return (int) (best.get(oriented) >>> 32) & 255;
    }

    int bits(int oriented) {
        return (int) (best.get(oriented) >>> 48);
    }

    int rivalBits(int oriented) {
        return Math.max(rivalBits.get(oriented), rivalBits.get((int) best.get(oriented)));
    }

    private IntArray deadEnds(int minLength, Scope scope) {
        IntArray ends = scope.ints(0);
        for (int end = 0; end < 2 * graph.nodes(); end++) {
            if (graph.length(end) >= minLength && graph.outDegree(end) == 0) {
                ends.append(end);
            }
        }
        return ends;
    }

    /**
     * Holds seeds from the tip of each end, each with its number (2 bits) and its end (32), and scans every end for them.
     * The longer classes only look for overlaps too short for the first.
     */
    private void searchAmong(IntArray ends, boolean allLengths, Scope scope, Workers workers) {
        int searchBits = Long.SIZE - Long.numberOfLeadingZeros(ends.size());
        int seedBases =
                Math.clamp(Math.ceilDiv(searchBits + MIN_BITS, 2) + (allLengths ? 1 : 0), MIN_SEED_BASES, graph.k());
        int seeds = allLengths ? SEEDS_PER_END : 1;
        int scanned = allLengths ? MAX_OVERLAP : graph.k();
        SeedLists lists = new SeedLists(ends.size() * seeds, scope);
        for (long i = 0; i < ends.size(); i++) {
            int start = ends.get(i) ^ 1;
            for (int seed = 0; seed < seeds && (seed + 1) * seedBases <= graph.length(start); seed++) {
                lists.add(
                        graph.sequences().word(start, seed * seedBases) & Packed.mask(seedBases),
                        (long) seed << 32 | ends.get(i));
            }
        }
        workers.forRanges(ends.size(), Graph.NODES_PER_TASK, LongArrayList::new, (matches, from, to) -> {
            for (long i = from; i < to; i++) {
                int end = ends.get(i);
                int length = graph.length(end);
                for (int back = seedBases; back <= Math.min(scanned, length); back++) {
                    lists.find(graph.sequences().word(end, length - back) & Packed.mask(seedBases), matches);
                    for (int m = 0; m < matches.size() && matches.size() <= SeedLists.MAX_COPIES; m++) {
                        long match = matches.getLong(m);
                        consider(end, (int) match, back + (int) (match >>> 32) * seedBases, searchBits);
                    }
                }
            }
        });
    }

    /** Tries the short overlaps between two dead ends that a fragment jumps between. */
    private void searchLinked(FragmentPaths paths, long fragment) {
        for (int step = 1; step < paths.steps(fragment); step++) {
            int end = paths.node(fragment, step - 1);
            int other = paths.node(fragment, step) ^ 1;
            if (graph.outDegree(end) == 0 && graph.outDegree(other) == 0) {
                for (int overlap = MIN_LINKED_OVERLAP; overlap <= MAX_OVERLAP; overlap++) {
                    consider(end, other, overlap, LINKED_SEARCH_BITS);
                }
            }
        }
    }

    private void consider(int end, int other, int overlap, int searchBits) {
        if (end == other || overlap > MAX_OVERLAP || overlap >= Math.min(graph.length(end), graph.length(other))) {
            return;
        }
        int mismatches = graph.sequences().mismatches(end, graph.length(end) - overlap, other ^ 1, 0, overlap);
        int bits = 2 * overlap - MISMATCH_BITS * mismatches - searchBits;
        if (bits >= MIN_BITS && mismatches * BASES_PER_MISMATCH <= overlap) {
            long description = (long) bits << 48 | (long) overlap << 40 | (long) mismatches << 32;
            synchronized (found) {
                found.append(end);
                found.append(description | other);
                found.append(other);
                found.append(description | end);
            }
        }
    }
}
