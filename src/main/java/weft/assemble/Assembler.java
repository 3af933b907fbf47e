package weft.assemble;

import weft.assemble.clean.Cleaner;
import weft.assemble.consensus.Consensus;
import weft.assemble.join.FragmentPaths;
import weft.assemble.join.Judge;
import weft.assemble.join.Resolver;
import weft.graph.ContigPlacer;
import weft.graph.Graph;
import weft.graph.GraphBuilder;
import weft.graph.KmerSink;
import weft.graph.SeedIndex;
import weft.run.Run;
import weft.run.Scope;
import weft.run.Stage;
import weft.run.Units;
import weft.seq.FragmentStore;
import weft.seq.Read;

/** The stages of an assembly. */
public final class Assembler {
    private final Run run;
    private final FragmentStore reads;
    private final int k;

    public Assembler(Run run, FragmentStore reads, int k) {
        this.run = run;
        this.reads = reads;
        this.k = k;
    }

    public Graph graph() {
        try (GraphBuilder builder = new GraphBuilder(k, run)) {
            try (Graph solid = clean(countSolid())) {
                rescue(solid, builder);
            }
            Graph graph;
            try (Stage _ = run.stage("rebuild")) {
                graph = builder.build(1);
            }
            return clean(graph);
        }
    }

    private Graph countSolid() {
        try (GraphBuilder builder = new GraphBuilder(k, run)) {
            try (Stage stage = run.stage("cut")) {
            reads.forEach(run.workers(), stage, builder::newSink, (sink, fragment) -> {
                for (int part = 0; part < fragment.parts(); part++) {
                    sink.add(fragment.part(part), 0, fragment.part(part).length(), Read.FAIR);
                }
            });
            }
            try (Stage stage = run.stage("count")) {
            return builder.build(2);
            }
        }
    }

    private void rescue(Graph solid, GraphBuilder builder) {
        try (Stage stage = run.stage("rescue");
                Scope scope = run.memory().scope()) {
            SeedIndex index = new SeedIndex(solid.sequences(), k, SeedIndex.STRIDE, scope, run.workers());
            reads.forEach(run.workers(), stage, () -> new Rescue(solid, index, builder.newSink()), Rescue::add);
            run.workers().forRanges(solid.nodes(), Graph.NODES_PER_TASK, builder::newSink, (sink, from, to) -> {
                for (int node = (int) from; node < to; node++) {
                    sink.add(solid.sequences(), node, Math.round(solid.depth(2 * node)));
                }
            });
        }
    }

    private Graph clean(Graph graph) {
        try (Stage _ = run.stage("clean")) {
            int before = graph.nodes();
            Graph cleaned = Cleaner.clean(graph, run.memory(), run.workers());
            run.log(Units.format("%,d unitigs became %,d, of %,d bases", before, cleaned.nodes(), cleaned.sequences().totalBases()));
            return cleaned;
        }
    }

    public Draft draft(Graph graph, Judge judge, int minLength, Scope scope) {
        try (Scope scratch = scope.sibling()) {
            FragmentPaths paths;
            try (Stage stage = run.stage("thread")) {
                paths = new FragmentPaths(graph, reads, scratch, run.workers(), stage);
            }
            try (Stage stage = run.stage("partition")) {
                Resolver resolver = new Resolver(graph, paths, scratch, run.workers());
                resolver.resolve(judge, stage);
                return new Draft(resolver.chains(), minLength, scope, run.workers());
            }
        }
    }

    public void polish(Draft draft) {
        try (Stage stage = run.stage("polish"); Scope scope = run.memory().scope()) {
            Consensus consensus = new Consensus(draft.sequences, draft.kmerDepths, scope);
            ContigPlacer.place(draft.sequences, reads, scope, run.workers(), stage, () -> consensus);
            run.log(Units.format("%,d bases corrected", consensus.apply(run.workers())));
        }
    }
}
