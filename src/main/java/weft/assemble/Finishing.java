package weft.assemble;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.assemble.consensus.Consensus;
import weft.assemble.consensus.Depths;
import weft.assemble.join.InsertSizes;
import weft.assemble.layout.Contigs;
import weft.assemble.layout.Draft;
import weft.assemble.layout.MateLinks;
import weft.assemble.layout.Scaffolds;
import weft.assemble.layout.Subgraphs;
import weft.evaluate.Call;
import weft.evaluate.Detector;
import weft.evaluate.Findings;
import weft.evaluate.PlacementSource;
import weft.graph.ContigPlacer;
import weft.graph.Placement;
import weft.run.Run;
import weft.run.Scope;
import weft.run.Stage;
import weft.run.Units;
import weft.seq.FragmentStore;
import weft.seq.Library;

/** From draft to assembly. The reads are placed once, for the consensus, the depths, the scaffolds and the audit. */
final class Finishing {
    private record InsertSize(String library, long mean, long deviation) {}

    private Finishing() {}

    static Assembly finish(Run run, FragmentStore reads, Draft draft, Assembler.Settings settings, Scope scope) {
        Detector auditor = settings.auditor();
        try (Stage stage = run.stage(auditor == null ? "placing reads" : "placing reads and auditing")) {
            Consensus consensus = new Consensus(draft.contigs(), draft.segmentDepths(), scope);
            Depths depths = new Depths(draft.contigs(), reads.libraries(), scope);
            MateLinks links = new MateLinks(draft.contigs(), draft.libraries(), scope);
            Orientations orientations = new Orientations(reads.libraries());
            Consumer<Placement> own = consensus.andThen(depths).andThen(links).andThen(orientations);
            PlacementSource placements = consumers -> ContigPlacer.place(
                    draft.contigs(), reads, scope, run.workers(), stage, () -> own.andThen(consumers.get()));
            Findings findings = null;
            if (auditor == null) {
                placements.feed(() -> _ -> {});
            } else {
                findings = auditor.judge(draft.contigs(), placements, run.workers(), scope);
            }
            run.summary("corrected_bases", consensus.apply(run.workers()));
            orientations.warn(settings.libraries(), run);
            depths.finish(run.workers());
            links.count(scope, run.workers());
            return arrange(
                    run,
                    cut(run, draft, findings, settings.minContigBases(), scope),
                    findings,
                    depths,
                    links,
                    settings,
                    scope);
        }
    }

    private static Contigs cut(Run run, Draft draft, @Nullable Findings findings, int minContigBases, Scope scope) {
        Contigs contigs = new Contigs(
                draft,
                contig -> findings == null
                        ? new int[0]
                        : findings.calls(contig).stream()
                                .mapToInt(Call::position)
                                .toArray(),
                minContigBases,
                scope,
                run.workers());
        if (findings != null) {
            run.summary("audit_cuts", contigs.cuts());
            run.log(Units.format("the audit made %,d cuts", contigs.cuts()));
        }
        return contigs;
    }

    private static Assembly arrange(
            Run run,
            Contigs contigs,
            @Nullable Findings findings,
            Depths depths,
            MateLinks links,
            Assembler.Settings settings,
            Scope scope) {
        List<String> names = settings.libraries().stream().map(Library::name).toList();
        List<InsertSizes> inserts = contigs.draft().libraries();
        run.summary(
                "insert_sizes",
                IntStream.range(0, names.size())
                        .mapToObj(i -> new InsertSize(
                                names.get(i),
                                Math.round(inserts.get(i).pairedMean()),
                                Math.round(inserts.get(i).pairedDeviation())))
                        .toList());
        Scaffolds scaffolds = new Scaffolds(contigs, links, scope, run.workers());
        return new Assembly(
                contigs,
                scaffolds,
                new Subgraphs(contigs, scaffolds, scope),
                depths,
                contig -> findings == null || findings.reasonUnjudged(contigs.source(contig)) != null
                        ? Double.NaN
                        : findings.score(contigs.source(contig), contigs.from(contig), contigs.to(contig)),
                names,
                settings.prefix());
    }
}
