package weft.assemble.join;

import java.util.List;
import java.util.stream.Stream;
import weft.graph.Graph;
import weft.graph.SeedIndex;
import weft.run.Checkpoint;
import weft.run.IntArray;
import weft.run.LongArray;
import weft.run.Progress;
import weft.run.Scope;
import weft.run.Workers;
import weft.seq.FragmentStore;

/** What threading yields: path records and sums. They add up the same over threads and over jobs, in any order. */
final class Threading {
    /** For a node that no read threads, which keeps its logarithm finite. */
    private static final float MIN_DEPTH = 0.5f;

    private final Graph graph;
    private final Scope scope;
    private final IntArray records;
    private final LongArray kmerCounts;
    private final List<InsertSizes.Counts> inserts;
    private long threadedFragments;
    private long chimeras;

    /** The paths go to {@code records}. All else lives in {@code scope}. */
    Threading(Graph graph, int libraries, IntArray records, Scope scope) {
        this.graph = graph;
        this.scope = scope;
        this.records = records;
        kmerCounts = scope.longs(2L * graph.nodes());
        inserts = Stream.generate(InsertSizes.Counts::new).limit(libraries).toList();
    }

    void thread(FragmentStore store, Workers workers, Progress progress) {
        SeedIndex index = new SeedIndex(graph.sequences(), graph.k(), SeedIndex.STRIDE, scope, workers);
        List<PathRecorder> recorders = store.forEach(
                workers,
                progress,
                () -> new PathRecorder(graph, index, inserts, kmerCounts, records),
                PathRecorder::add);
        for (PathRecorder recorder : recorders) {
            recorder.flush();
            threadedFragments += recorder.threadedFragments;
            chimeras += recorder.chimeras;
        }
    }

    void save(Checkpoint.Writer writer) {
        writer.array(records);
        writer.array(kmerCounts);
        writer.value(threadedFragments);
        writer.value(chimeras);
        inserts.forEach(counts -> counts.save(writer));
    }

    void merge(Checkpoint.Reader reader) {
        reader.appendTo(records);
        LongArray counts = reader.array(scope.longs(0));
        for (long node = 0; node < counts.size(); node++) {
            kmerCounts.set(node, kmerCounts.get(node) + counts.get(node));
        }
        counts.free();
        threadedFragments += reader.value(Long.class);
        chimeras += reader.value(Long.class);
        inserts.forEach(sum -> sum.merge(reader));
    }

    /** Sets the graph's depths, and sums up the sample. */
    SampleTraits finish() {
        for (int node = 0; node < graph.nodes(); node++) {
            long count = kmerCounts.get(2L * node) + kmerCounts.get(2L * node + 1);
            graph.setDepth(node, Math.max(MIN_DEPTH, (float) count / graph.kmers(2 * node)));
        }
        List<InsertSizes> libraries =
                inserts.stream().map(InsertSizes.Counts::summarise).toList();
        return new SampleTraits(graph, libraries, kmerCounts, (double) chimeras / Math.max(1, threadedFragments));
    }
}
