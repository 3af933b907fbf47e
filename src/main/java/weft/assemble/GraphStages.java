package weft.assemble;

import java.util.List;
import java.util.stream.LongStream;
import weft.assemble.clean.Cleaner;
import weft.graph.Graph;
import weft.graph.GraphBuilder;
import weft.graph.SeedIndex;
import weft.run.Run;
import weft.run.Scope;
import weft.run.Stage;
import weft.run.Units;
import weft.seq.FragmentStore;
import weft.seq.Read;

/** From reads to a clean graph: the k-mers seen twice, and then those of the reads that these do not explain. */
public final class GraphStages {
    /** @param kmerSpectrum how many distinct k-mers had each count, from 0; the last takes all higher counts */
    public record Summary(int k, int unitigs, long bases, List<Long> kmerSpectrum) {}

    public static final String SUMMARY_KEY = "graph";

    private static final int SOLID_COUNT = 2;

    /** Shorter k-mers recur by chance within one genome. */
    private static final int LEAST_CHOSEN_K = 17;

    private GraphStages() {}

    /** The largest k that leaves a read well over half its k-mers. */
    public static int chooseK(FragmentStore reads) {
        return Math.clamp(reads.counts().medianReadLength() * 2 / 5 | 1, LEAST_CHOSEN_K, GraphBuilder.MAX_K);
    }

    /** The caller closes the graph. */
    public static Graph build(Run run, FragmentStore reads, int k) {
        try (GraphBuilder rebuilder = new GraphBuilder(k, run)) {
            long[] spectrum;
            try (GraphBuilder builder = new GraphBuilder(k, run);
                    Graph solid = clean(run, countSolid(run, reads, builder), "cleaning the solid graph")) {
                spectrum = builder.spectrum();
                rescue(run, reads, solid, rebuilder);
            }
            Graph graph = clean(run, rebuild(run, rebuilder), "cleaning the whole graph");
            run.summary(
                    SUMMARY_KEY,
                    new Summary(
                            k,
                            graph.nodes(),
                            graph.sequences().totalBases(),
                            LongStream.of(spectrum).boxed().toList()));
            return graph;
        }
    }

    /** K-mers with a poorly called base are left to the rescue, which can correct them. */
    private static Graph countSolid(Run run, FragmentStore reads, GraphBuilder builder) {
        try (Stage stage = run.stage("counting k-mers")) {
            Runnable fillSinks = () -> reads.forEach(run.workers(), stage, builder::newSink, (sink, fragment) -> {
                for (int part = 0; part < fragment.parts(); part++) {
                    sink.add(fragment.part(part), 0, fragment.part(part).length(), Read.FAIR);
                }
            });
            return builder.buildScattered(fillSinks, SOLID_COUNT, stage);
        }
    }

    private static void rescue(Run run, FragmentStore reads, Graph solid, GraphBuilder builder) {
        try (Stage stage = run.stage("rescuing shallow reads");
                Scope scope = run.memory().scope()) {
            SeedIndex index = new SeedIndex(solid.sequences(), solid.k(), SeedIndex.STRIDE, scope, run.workers());
            reads.forEach(run.workers(), stage, () -> new Rescue(solid, index, builder.newSink()), Rescue::add);
            builder.flush();
            run.workers().forRanges(solid.nodes(), Graph.NODES_PER_TASK / 16, builder::newSink, (sink, from, to) -> {
                for (int node = (int) from; node < to; node++) {
                    sink.add(solid.sequences(), node, Math.round(solid.depth(2 * node)));
                }
            });
        }
    }

    private static Graph rebuild(Run run, GraphBuilder builder) {
        try (Stage stage = run.stage("rebuilding the graph")) {
            return builder.build(1, stage);
        }
    }

    private static Graph clean(Run run, Graph graph, String stageName) {
        try (Stage _ = run.stage(stageName)) {
            int before = graph.nodes();
            Graph cleaned = Cleaner.clean(graph, run.memory(), run.workers());
            run.log(Units.format(
                    "%,d unitigs became %,d, with %,d bases",
                    before, cleaned.nodes(), cleaned.sequences().totalBases()));
            return cleaned;
        }
    }
}
