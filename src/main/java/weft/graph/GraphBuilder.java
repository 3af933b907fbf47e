package weft.graph;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import weft.run.IntArray;
import weft.run.LongArray;
import weft.run.MemoryBudget;
import weft.run.Progress;
import weft.run.Run;
import weft.run.Scope;
import weft.run.Sorting;
import weft.run.SpillFile;
import weft.run.Workers;
import weft.seq.Histograms;
import weft.seq.Packed;

/**
 * Counts k-mers and compacts them into a {@link Graph}. Sequence goes in through {@link KmerSink}s to buckets on disk;
 * each bucket is counted and compacted in cache; the pieces are then glued. The graph depends only on the k-mers' counts.
 */
public final class GraphBuilder implements AutoCloseable {
    public static final int MIN_K = 15;

    /** A k-mer fits one word. */
    public static final int MAX_K = 31;

    private static final int DRAIN_WORDS = 1 << 13;

    /** The share of free memory that the buffers for reading buckets back may take. */
    private static final int BUFFER_SHARE_DIVISOR = 8;

    private final int k;
    private final Run run;
    private final MemoryBudget memory;
    private final Workers workers;
    private final Scope scope;
    private final SpillFile file;
    private final Buckets buckets;
    private final List<KmerSink> sinks = new ArrayList<>();
    private long[] doubledSpectrum = new long[BucketCompactor.SPECTRUM_BINS];

    /** {@code k} is odd, so that no k-mer is its own reverse complement. */
    public GraphBuilder(int k, Run run) {
        this.k = k;
        this.run = run;
        memory = run.memory();
        workers = run.workers();
        scope = memory.scope();
        file = run.spill("buckets");
        buckets = new Buckets(file, scope);
    }

    public synchronized KmerSink newSink() {
        sinks.add(new KmerSink(buckets, k));
        return sinks.getLast();
    }

    /** Empties the sinks made so far into the buckets. They must not be used again. */
    public void flush() {
        workers.forRanges(sinks.size(), 1, (sink, _) -> sinks.get((int) sink).flush());
        sinks.clear();
    }

    /** The graph of the k-mers counted at least {@code minCount} times. The caller closes it. */
    public Graph build(int minCount, Progress progress) {
        return glue(pieces -> compactBuckets(pieces, minCount, progress));
    }

    /** As {@link #build}, in a stage that jobs may share out by bucket range. Each calls {@code fillSinks} first. */
    public Graph buildScattered(Runnable fillSinks, int minCount, Progress progress) {
        return glue(pieces -> run.scatter(
                "count",
                share -> {
                    buckets.keepOnly(share);
                    fillSinks.run();
                    compactBuckets(pieces, minCount, progress);
                },
                writer -> {
                    pieces.save(writer);
                    writer.value(doubledSpectrum);
                },
                reader -> {
                    pieces.merge(reader, scope);
                    doubledSpectrum = Histograms.sum(doubledSpectrum, reader.value(long[].class));
                }));
    }

    private Graph glue(Consumer<Pieces> makePieces) {
        LongArray unitigs = scope.longs(0);
        try (Scope scratch = memory.scope()) {
            Pieces pieces = new Pieces(scratch, k);
            makePieces.accept(pieces);
            file.close();
            pieces.glue(scratch, memory.freeBytes(), workers);
            workers.forRanges(pieces.blocks(), 1, () -> new Stitcher(pieces, k, unitigs), Stitcher::stitchPaths);
            new Stitcher(pieces, k, unitigs).stitchCircles(0, pieces.blocks());
        }
        Graph graph = inCanonicalOrder(unitigs);
        unitigs.free();
        graph.linkByOverlap(workers);
        return graph;
    }

    /** After {@link #build}: how many distinct k-mers had each count. The last bin takes all higher counts. */
    public long[] spectrum() {
        return IntStream.range(0, doubledSpectrum.length)
                .mapToLong(count -> count == 0 ? 0 : doubledSpectrum[count] / 2)
                .toArray();
    }

    private void compactBuckets(Pieces pieces, int minCount, Progress progress) {
        flush();
        progress.expect(SuperKmer.GROUPS);
        record Tools(Buckets.Reader reader, VertexTable table, BucketCompactor compactor) {}
        long bufferBytes = memory.freeBytes() / BUFFER_SHARE_DIVISOR / workers.threads();
        try (Scope buffers = memory.scope()) {
            List<Tools> used = workers.forRanges(
                    SuperKmer.GROUPS,
                    1,
                    () -> {
                        VertexTable table = new VertexTable(k, buffers);
                        return new Tools(
                                buckets.new Reader(buffers, bufferBytes),
                                table,
                                new BucketCompactor(table, k, minCount));
                    },
                    (tools, group, _) -> {
                        tools.reader.countGroup((int) group, tools.table, () -> {
                            tools.compactor.compact();
                            if (tools.compactor.pieces().size() >= DRAIN_WORDS) {
                                pieces.drain(tools.compactor.pieces());
                            }
                        });
                        progress.advance(1);
                    });
            for (Tools tools : used) {
                pieces.drain(tools.compactor.pieces());
                doubledSpectrum = Histograms.sum(doubledSpectrum, tools.compactor.doubledSpectrum());
            }
        }
    }

    /** Numbers the unitigs by their first k-mers, which no two share. */
    private Graph inCanonicalOrder(LongArray unitigs) {
        try (Scope scratch = memory.scope()) {
            LongArray starts = scratch.longs(0);
            LongArray firstKmers = scratch.longs(0);
            for (long at = 0; at < unitigs.size(); at += Stitcher.HEADER_WORDS + Math.ceilDiv(unitigs.get(at), 32)) {
                starts.append(at);
                firstKmers.append(unitigs.get(at + Stitcher.HEADER_WORDS) & Packed.mask(k));
            }
            IntArray order = Sorting.order(firstKmers, scratch, workers);
            firstKmers.free();
            Graph graph = new Graph(
                    k, Math.toIntExact(order.size()), node -> (int) unitigs.get(starts.get(order.get(node))), memory);
            workers.forRanges(graph.nodes(), Graph.NODES_PER_TASK, (from, to) -> {
                for (int node = (int) from; node < to; node++) {
                    long at = starts.get(order.get(node));
                    graph.sequences().set(node, unitigs, at + Stitcher.HEADER_WORDS);
                    graph.setDepth(node, unitigs.get(at + 1) / 2f / graph.kmers(2 * node));
                }
            });
            return graph;
        }
    }

    @Override
    public void close() {
        file.close();
        scope.close();
    }
}
