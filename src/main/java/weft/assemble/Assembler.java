package weft.assemble;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.assemble.join.Chains;
import weft.assemble.join.FragmentPaths;
import weft.assemble.join.Judge;
import weft.assemble.join.Junctions;
import weft.assemble.join.Resolver;
import weft.assemble.layout.Draft;
import weft.assemble.layout.Drafter;
import weft.evaluate.Detector;
import weft.graph.Graph;
import weft.run.Run;
import weft.run.Scope;
import weft.run.Stage;
import weft.seq.FragmentStore;
import weft.seq.Library;

/** The pipeline: reads, graph, partition, and one last pass of the reads for consensus, depth, scaffolds and the audit. */
public final class Assembler {
    /**
     * @param k the k-mer length, or null to follow the reads' length
     * @param auditor finds the places at which contigs are cut, or null for no audit
     * @param prefix goes before each contig's name
     */
    public record Settings(
            List<Library> libraries,
            @Nullable Integer k,
            Judge judge,
            @Nullable Detector auditor,
            int minContigBases,
            String prefix) {}

    /** The arrays' peak was 8 to 11 bytes for each, from shallow communities to a phage at 5,000x. */
    private static final long BYTES_PER_SOLID_KMER = 10;

    private Assembler() {}

    /** The assembly lives in {@code scope}. */
    public static Assembly assemble(Run run, Settings settings, Scope scope) {
        FragmentStore reads = run.checkpoint(
                "reads",
                () -> FragmentStore.load(settings.libraries, run, scope),
                FragmentStore::save,
                saved -> FragmentStore.restore(saved, scope));
        run.expectArrays(BYTES_PER_SOLID_KMER * reads.counts().solidKmers());
        int k = settings.k != null ? settings.k : GraphStages.chooseK(reads);
        Draft draft = run.checkpoint(
                "draft",
                () -> {
                    try (Graph graph = run.checkpoint(
                            "graph",
                            () -> GraphStages.build(run, reads, k),
                            Graph::save,
                            saved -> new Graph(saved, run.memory()))) {
                        return partition(run, reads, graph, settings.judge, settings.minContigBases, scope);
                    }
                },
                Draft::save,
                saved -> new Draft(saved, scope));
        return Finishing.finish(run, reads, draft, settings, scope);
    }

    /** Threads the reads through the graph, and lets the judge decide its junctions. */
    public static Draft partition(
            Run run, FragmentStore reads, Graph graph, Judge judge, int minContigBases, Scope scope) {
        try (Scope scratch = scope.sibling()) {
            FragmentPaths paths;
            try (Stage stage = run.stage("threading fragments")) {
                paths = new FragmentPaths(graph, reads, scratch, run, stage);
            }
            try (Stage stage = run.stage("partitioning")) {
                Junctions junctions = new Junctions(scope);
                Chains chains = new Resolver(graph, paths, scratch, run.workers()).resolve(judge, junctions, stage);
                return Drafter.draft(chains, junctions, paths.traits().libraries(), minContigBases, scope, run);
            }
        }
    }
}
