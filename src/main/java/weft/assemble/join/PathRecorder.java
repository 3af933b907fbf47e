package weft.assemble.join;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import weft.graph.Graph;
import weft.graph.SeedIndex;
import weft.graph.Threader;
import weft.run.IntArray;
import weft.run.LongArray;
import weft.seq.Fragment;
import weft.seq.Read;

/**
 * One thread's share of making {@link FragmentPaths}: threads fragments, and notes depths, inserts and paths. A read that
 * leaves the graph in mid-node and comes back elsewhere is a chimera, and its pieces are recorded as separate fragments.
 */
final class PathRecorder {
    private static final int FLUSH_INTS = 1 << 14;

    /** A fragment that starts this far from its node's end would be measured whatever its insert. */
    private static final int ROOMY_BASES = 1200;

    /** A read that is back on its node within this many bases of its diagonal had an indel. */
    private static final int INDEL_BASES = 40;

    private static final int MAX_TINY_STEPS = 24;

    long threadedFragments;
    long chimeras;

    private final Graph graph;
    private final Threader threader;

    /** By oriented node: how often the k-mers of its first half were threaded. */
    private final LongArray kmerCounts;

    private final IntArray records;
    private final IntArrayList pending = new IntArrayList();

    /** The fragment's steps, as they are recorded. */
    private final IntArrayList steps = new IntArrayList();

    private int firstPartSteps;

    /** The libraries' insert sizes, and this thread's count for the library that it is in. */
    private final List<InsertSizes.Counts> libraries;

    private InsertSizes.Counts inserts = new InsertSizes.Counts();
    private int library;

    PathRecorder(
            Graph graph, SeedIndex index, List<InsertSizes.Counts> libraries, LongArray kmerCounts, IntArray records) {
        this.graph = graph;
        this.kmerCounts = kmerCounts;
        this.records = records;
        threader = new Threader(graph, index);
        this.libraries = libraries;
    }

    void add(Fragment fragment) {
        if (fragment.library() != library) {
            flushInserts();
            library = fragment.library();
        }
        steps.clear();
        firstPartSteps = addSteps(fragment.part(0));
        int count = firstPartSteps + (fragment.parts() == 2 ? addSteps(fragment.part(1)) : 0);
        if (count == 0) {
            return;
        }
        threadedFragments++;
        int pieceStart = 0;
        for (int step = 1; step < count; step++) {
            if (step == firstPartSteps ? node(step) == (node(step - 1) ^ 1) : isBreak(step)) {
                record(fragment, pieceStart, step);
                pieceStart = step;
            }
        }
        record(fragment, pieceStart, count);
        if (pieceStart > 0) {
            chimeras++;
        } else if (firstPartSteps > 0) {
            measure(fragment, count);
        }
    }

    void flush() {
        flushPaths();
        flushInserts();
    }

    private void flushInserts() {
        synchronized (libraries) {
            libraries.get(library).addAll(inserts);
        }
        inserts = new InsertSizes.Counts();
    }

    private void flushPaths() {
        synchronized (records) {
            records.append(pending.elements(), 0, pending.size());
        }
        pending.clear();
    }

    private int addSteps(Read read) {
        int count = threader.thread(read);
        for (int step = 0; step < count; step++) {
            int node = threader.node(step);
            steps.add(node);
            steps.add(threader.diagonal(step));
            steps.add(threader.start(step) | threader.end(step) << 16);
            int from = threader.start(step) - threader.diagonal(step);
            int to = threader.end(step) - threader.diagonal(step) - (graph.k() - 1);
            int middle = Math.clamp((graph.kmers(node) + (node & 1)) / 2, from, to);
            if (middle > from) {
                kmerCounts.getAndAdd(node, middle - from);
            }
            if (to > middle) {
                kmerCounts.getAndAdd(node ^ 1, to - middle);
            }
        }
        return count;
    }

    private boolean isBreak(int step) {
        int before = node(step - 1);
        int shift = diagonal(step) - diagonal(step - 1);
        if (node(step) == before && Math.abs(shift) <= INDEL_BASES) {
            return false;
        }
        boolean leavesAtEnd = (extent(step - 1) >>> 16) - diagonal(step - 1) >= graph.length(before) - graph.k();
        boolean entersAtStart = (char) extent(step) - diagonal(step) <= graph.k();
        return !(leavesAtEnd && entersAtStart) && Math.abs(shift - graph.kmers(before)) > INDEL_BASES;
    }

    /** Keeps some steps if they lead from one node to another, or out of a node and back in at its start. */
    private void record(Fragment fragment, int from, int to) {
        boolean leads = diagonal(to - 1) > diagonal(from) + graph.kmers(node(from)) / 2;
        for (int step = from + 1; step < to && !leads; step++) {
            leads = node(step) != node(from);
        }
        if (leads && !isLowComplexity(from, to)) {
            Read first = fragment.part(0);
            pending.add(Math.clamp(firstPartSteps - from, 0, to - from) | to - from << 16);
            pending.add(first.length() | fragment.part(1).length() << 16);
            pending.add(fragment.library());
            pending.add((int) (fragment.part(1).hash(first.hash(from)) >>> 40));
            pending.addElements(
                    pending.size(),
                    steps.elements(),
                    from * FragmentPaths.STEP_INTS,
                    (to - from) * FragmentPaths.STEP_INTS);
            if (pending.size() >= FLUSH_INTS) {
                flushPaths();
            }
        }
    }

    /** A long path of tiny nodes only circles in a simple repeat. It would anchor nothing, and take much memory. */
    private boolean isLowComplexity(int from, int to) {
        boolean tiny = to - from > MAX_TINY_STEPS;
        for (int step = from; step < to && tiny; step++) {
            tiny = graph.kmers(node(step)) < graph.k();
        }
        return tiny;
    }

    private void measure(Fragment fragment, int count) {
        boolean gapped = fragment.parts() == 2;
        if (!gapped || (count > firstPartSteps && node(count - 1) == node(0))) {
            int length = gapped
                    ? diagonal(0) - diagonal(count - 1) + fragment.part(1).length()
                    : fragment.part(0).length();
            inserts.add(length, fragment.isPair(), gapped, diagonal(0) + graph.length(node(0)) >= ROOMY_BASES);
        }
    }

    private int node(int step) {
        return steps.getInt(FragmentPaths.STEP_INTS * step);
    }

    private int diagonal(int step) {
        return steps.getInt(FragmentPaths.STEP_INTS * step + 1);
    }

    private int extent(int step) {
        return steps.getInt(FragmentPaths.STEP_INTS * step + 2);
    }
}
