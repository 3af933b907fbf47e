package weft.assemble.output;

import java.io.OutputStream;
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
        try (Stage _ = run.stage("writing")) {
            SequenceFiles sequences = new SequenceFiles(assembly);
            List<Run.IoConsumer<OutputStream>> sequenceWriters =
                    List.of(sequences::contigs, sequences::scaffolds, sequences::graph);
            run.workers()
                    .forRanges(
                            sequenceWriters.size(),
                            1,
                            (file, _) -> run.write(NAMES.get((int) file), sequenceWriters.get((int) file)));
            Tables tables = new Tables(assembly, run.workers());
            run.write("contigs.tsv", tables::contigs);
            run.write("depth.tsv", tables::depths);
            run.write("junctions.tsv", tables::junctions);
            AssemblyReport.write(run, assembly, totals, decisions);
        }
        run.summary("assembly", totals);
        run.summary("junctions", decisions);
        run.log(
                totals.contigs == 0
                        ? "warning: no contigs. The reads are too few, or overlap too little"
                        : Units.format(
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
        int n50 = 0;
        for (long passed = 0, contig = 0; 2 * passed < bases; passed += n50) {
            n50 = contigs.length((int) contig++);
        }
        int longest = contigs.count() == 0 ? 0 : contigs.length(0);
        return new Totals(
                contigs.count(),
                bases,
                longest,
                n50,
                circular,
                assembly.scaffolds().count(),
                assembly.depths().placedReads());
    }

    private static Map<String, Long> decisions(Junctions junctions) {
        Map<String, Long> counts = new TreeMap<>();
        for (long junction = 0; junction < junctions.size(); junction++) {
            counts.merge(Tables.decisionOf(junctions.get(junction)), 1L, Long::sum);
        }
        return counts;
    }
}
