package weft.assemble.join;

import java.util.function.LongConsumer;
import weft.graph.Graph;
import weft.run.IntArray;
import weft.run.LongArray;
import weft.run.Progress;
import weft.run.Run;
import weft.run.Scope;
import weft.run.Workers;
import weft.seq.FragmentStore;

/**
 * The paths of the fragments that touch more than one node, and for each node the fragments that touch it.
 *
 * <p>A fragment is the offset of its record. The header is four ints: its steps in the first part and in all (16 bits
 * each), the parts' lengths (16 bits each), the library, and a hash of its bases. A step is three ints: the oriented node,
 * its diagonal, and the start and end of the bases on it (16 bits each), all along its own part. Records stand in no fixed
 * order, so nothing may depend on their offsets.
 */
public final class FragmentPaths {
    static final int HEADER_INTS = 4;
    static final int STEP_INTS = 3;

    private static final int FRAGMENTS_PER_TASK = 4096;

    private final IntArray records;
    private final LongArray fragments;
    private final LongArray listStarts;
    private final IntArray lists;
    private final SampleTraits traits;

    /** Threads every fragment, and replaces the graph's depths by those of the threaded, so corrected, reads. */
    public FragmentPaths(Graph graph, FragmentStore store, Scope scope, Run run, Progress progress) {
        records = scope.ints(0);
        try (Scope scratch = scope.sibling()) {
            Threading threading = new Threading(graph, store.libraries(), records, scratch);
            run.scatter(
                    "thread",
                    share -> threading.thread(store.part(share), run.workers(), progress),
                    threading::save,
                    threading::merge);
            traits = threading.finish();
        }
        records.trim();
        fragments = scope.longs(0);
        for (long at = 0; at < records.size(); at += HEADER_INTS + (long) STEP_INTS * steps(at)) {
            fragments.append(at);
        }
        listStarts = scope.longs(graph.nodes() + 2L);
        lists = listByNode(scope, run.workers());
    }

    public SampleTraits traits() {
        return traits;
    }

    void forEach(Workers workers, LongConsumer visitor) {
        workers.forRanges(fragments.size(), FRAGMENTS_PER_TASK, (from, to) -> {
            for (long i = from; i < to; i++) {
                visitor.accept(fragments.get(i));
            }
        });
    }

    long listStart(int node) {
        return listStarts.get(node);
    }

    long listEnd(int node) {
        return listStarts.get(node + 1L);
    }

    /** The fragment at an index of a node's list. One that touches the node twice is listed twice. */
    long listed(long index) {
        return fragments.get(Integer.toUnsignedLong(lists.get(index)));
    }

    /** Orders fragments by their records. */
    int compare(long fragment, long other) {
        int order = 0;
        for (int i = 0; order == 0 && fragment != other && i < HEADER_INTS + STEP_INTS * steps(fragment); i++) {
            order = Integer.compare(records.get(fragment + i), records.get(other + i));
        }
        return order;
    }

    int firstPartSteps(long fragment) {
        return (char) records.get(fragment);
    }

    int steps(long fragment) {
        return records.get(fragment) >>> 16;
    }

    int partLength(long fragment, int part) {
        return (char) (records.get(fragment + 1) >>> 16 * part);
    }

    InsertSizes library(long fragment) {
        return traits.libraries().get(records.get(fragment + 2));
    }

    int hash(long fragment) {
        return records.get(fragment + 3);
    }

    int node(long fragment, int step) {
        return records.get(fragment + HEADER_INTS + (long) STEP_INTS * step);
    }

    int diagonal(long fragment, int step) {
        return records.get(fragment + HEADER_INTS + (long) STEP_INTS * step + 1);
    }

    /** The start of a step's bases in the low 16 bits, and their end in the high ones. */
    int extent(long fragment, int step) {
        return records.get(fragment + HEADER_INTS + (long) STEP_INTS * step + 2);
    }

    /** A counting sort. While it fills, each node's cursor stands one place up, where its list's end belongs. */
    private IntArray listByNode(Scope scope, Workers workers) {
        forEach(workers, fragment -> {
            for (int step = 0; step < steps(fragment); step++) {
                listStarts.getAndAdd((node(fragment, step) >> 1) + 1L, 1);
            }
        });
        IntArray filled = scope.ints(listStarts.toPrefixSums());
        workers.forRanges(fragments.size(), FRAGMENTS_PER_TASK, (from, to) -> {
            for (long number = from; number < to; number++) {
                long fragment = fragments.get(number);
                for (int step = 0; step < steps(fragment); step++) {
                    filled.set(listStarts.getAndAdd((node(fragment, step) >> 1) + 1L, 1), (int) number);
                }
            }
        });
        return filled;
    }
}
