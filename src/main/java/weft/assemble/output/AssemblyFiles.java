package weft.assemble.output;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import weft.assemble.Assembly;
import weft.assemble.join.Junctions;
import weft.assemble.layout.Contigs;
import weft.report.MultiQc;
import weft.report.Page;
import weft.run.Run;
import weft.run.Stage;
import weft.run.Units;

/** Writes an assembly's files and its part of the summary. */
public final class AssemblyFiles {
    public static final List<String> NAMES = List.of(
            "contigs.fa",
            "scaffolds.fa",
            "graph.gfa",
            "contigs.tsv",
            "depth.tsv",
            "junctions.tsv",
            Page.FILE,
            MultiQc.fileName(AssemblyReport.COMMAND));

    record Totals(int contigs, long bases, int longest, int n50, int circular, int scaffolds, long placedReads) {}

    private AssemblyFiles() {}

    public static void write(Run run, Assembly assembly) {
        Totals totals = totals(assembly);
        Map<String, Long> decisions = decisions(assembly.contigs().draft().junctions());
        if (totals.contigs == 0) {
            run.warn("no contigs. The reads are too few, or overlap too little");
        }
        try (Stage _ = run.stage("writing")) {
            SequenceFiles sequences = new SequenceFiles(assembly);
            List<Runnable> sequenceWrites = List.of(
                    () -> run.write("contigs.fa", sequences::contigs),
                    () -> run.write("scaffolds.fa", sequences::scaffolds),
                    () -> run.write("graph.gfa", sequences::graph));
            run.workers()
                    .forRanges(
                            sequenceWrites.size(),
                            1,
                            (file, _) -> sequenceWrites.get((int) file).run());
            Tables tables = new Tables(assembly, run.workers());
            run.write("contigs.tsv", tables::contigs);
            run.write("depth.tsv", tables::depths);
            run.write("junctions.tsv", tables::junctions);
            AssemblyReport.write(run, assembly, totals, decisions);
        }
        run.summary("assembly", totals);
        run.summary("junctions", decisions);
        run.log(Units.format(
                "%,d contigs, %,d bases, longest %,d, N50 %,d",
                totals.contigs, totals.bases, totals.longest, totals.n50));
    }

    private static Totals totals(Assembly assembly) {
        Contigs contigs = assembly.contigs();
        long bases = 0;
        int circular = 0;
        for (int contig = 0; contig < contigs.count(); contig++) {
            bases += contigs.length(contig);
            circular += contigs.isCircular(contig) ? 1 : 0;
        }
        int longest = contigs.count() == 0 ? 0 : contigs.length(0);
        return new Totals(
                contigs.count(),
                bases,
                longest,
                n50(contigs, bases),
                circular,
                assembly.scaffolds().count(),
                assembly.depths().placedReads());
    }

    /** The length of the contig that holds the middle base, with the contigs longest first. */
    private static int n50(Contigs contigs, long bases) {
        long passed = 0;
        for (int contig = 0; contig < contigs.count(); contig++) {
            passed += contigs.length(contig);
            if (2 * passed >= bases) {
                return contigs.length(contig);
            }
        }
        return 0;
    }

    private static Map<String, Long> decisions(Junctions junctions) {
        Map<String, Long> counts = new TreeMap<>();
        for (long junction = 0; junction < junctions.size(); junction++) {
            counts.merge(Tables.decisionOf(junctions.get(junction)), 1L, Long::sum);
        }
        return counts;
    }
}
