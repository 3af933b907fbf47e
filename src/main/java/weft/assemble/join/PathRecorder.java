package weft.assemble.join;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import weft.graph.Graph;
import weft.graph.SeedIndex;
import weft.graph.Threader;
import weft.run.IntArray;
import weft.run.LongArray;
import weft.seq.Fragment;
import weft.seq.Packed;
import weft.seq.Read;

/** One thread's share of making {@link FragmentPaths}: threads fragments, and notes depths, inserts and paths. */
final class PathRecorder {
    private static final int FLUSH_INTS = 1 << 14;

    /** A fragment that starts this far from its node's end would be measured whatever its insert. */
    private static final int ROOMY_BASES = 1200;

    final InsertSizes.Counts[] inserts;
    long threadedFragments;

    private final Graph graph;
    private final Threader threader;
    private final LongArray kmerCounts;
    private final IntArray records;
    private final IntArrayList pending = new IntArrayList();

    PathRecorder(Graph graph, SeedIndex index, int libraries, LongArray kmerCounts, IntArray records) {
        this.graph = graph;
        this.kmerCounts = kmerCounts;
        this.records = records;
        threader = new Threader(graph, index);
        inserts = new InsertSizes.Counts[libraries];
        Arrays.setAll(inserts, library -> new InsertSizes.Counts());
    }

    void add(Fragment fragment) {
        int start = pending.size();
        int firstStep = start + FragmentPaths.HEADER_INTS;
        pending.size(firstStep);
        Read first = fragment.part(0);
        int firstSteps = addSteps(first);
        int secondLength = fragment.part(1).length();
        int steps = firstSteps + (secondLength > 0 ? addSteps(fragment.part(1)) : 0);
        threadedFragments += steps > 0 ? 1 : 0;
        boolean oneNode = true;
        for (int at = firstStep; at < pending.size(); at += FragmentPaths.STEP_INTS) {
            oneNode &= pending.getInt(at) == pending.getInt(firstStep);
        }
        if (firstSteps > 0) {
            measure(fragment, firstStep, firstSteps, steps);
        }
        if (steps == 0 || (oneNode && !wrapsAround(firstStep, steps))) {
            pending.size(start);
            return;
        }
        pending.set(start, firstSteps | steps << 16);
        pending.set(start + 1, first.length() | secondLength << 16);
        pending.set(start + 2, fragment.library());
        pending.set(start + 3, (int) (Packed.hash(first.bases(0, 0) & Packed.mask(Math.clamp(first.length(), 1, 32))) >>> 40));
        if (pending.size() >= FLUSH_INTS) {
            flush();
        }
    }

    void flush() {
        synchronized (records) {
            records.append(pending.elements(), 0, pending.size());
        }
        pending.clear();
    }

    private int addSteps(Read read) {
        int steps = threader.thread(read);
        for (int step = 0; step < steps; step++) {
            pending.add(threader.node(step));
            pending.add(threader.diagonal(step));
            pending.add(threader.start(step) | threader.end(step) << 16);
            kmerCounts.getAndAdd(threader.node(step) >> 1, threader.end(step) - threader.start(step) - (graph.k() - 1));
        }
        return steps;
    }

    /** Whether steps that are all on one node leave its end and come back at its start. */
    private boolean wrapsAround(int firstStep, int steps) {
        int lastStep = firstStep + (steps - 1) * FragmentPaths.STEP_INTS;
        return pending.getInt(lastStep + 1) > pending.getInt(firstStep + 1) + graph.kmers(pending.getInt(firstStep)) / 2;
    }

    private void measure(Fragment fragment, int firstStep, int firstSteps, int steps) {
        int node = pending.getInt(firstStep);
        int diagonal = pending.getInt(firstStep + 1);
        int lastStep = pending.size() - FragmentPaths.STEP_INTS;
        boolean gapped = fragment.parts() == 2;
        if (!gapped || (steps > firstSteps && pending.getInt(lastStep) == node)) {
            int length = gapped ? diagonal - pending.getInt(lastStep + 1) + fragment.part(1).length() : fragment.part(0).length();
            inserts[fragment.library()].add(length, fragment.isPair(), gapped, diagonal + graph.length(node) >= ROOMY_BASES);
        }
    }
}
