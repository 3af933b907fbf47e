package weft.assemble.output;

import static weft.run.TextRows.fixed;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import weft.assemble.Assembly;
import weft.assemble.consensus.Depths;
import weft.assemble.join.Junctions;
import weft.assemble.layout.Contigs;
import weft.run.TextRows;
import weft.run.Workers;

/** The assembly's tables. */
final class Tables {
    /** Below this a join is judged wrong; between this and the cut-off the judge abstains. */
    private static final double LIKELY = 0.5;

    private final Assembly assembly;
    private final Contigs contigs;
    private final Workers workers;

    Tables(Assembly assembly, Workers workers) {
        this.assembly = assembly;
        this.workers = workers;
        contigs = assembly.contigs();
    }

    static String decisionOf(Junctions.Decision junction) {
        return junction.joined() ? "join" : junction.probability() >= LIKELY ? "abstain" : "apart";
    }

    void contigs(OutputStream out) throws IOException {
        TextRows.write(
                out,
                "contig\tlength\tdepth\tcircular\tsubgraph\tscore\tgc\n",
                contigs.count(),
                workers,
                (text, row) -> {
                    int contig = (int) row;
                    text.append(assembly.name(contig)).append('\t').append(contigs.length(contig));
                    text.append('\t').append(fixed(assembly.depth(contig), 2));
                    text.append('\t').append(contigs.isCircular(contig) ? 1 : 0);
                    text.append('\t').append(assembly.subgraphs().of(contig));
                    text.append('\t').append(fixed(assembly.scoreOf().applyAsDouble(contig), 4));
                    text.append('\t').append(fixed(contigs.gcShare(contig), 3)).append('\n');
                });
    }

    /** MetaBAT2's table. */
    void depths(OutputStream out) throws IOException {
        List<String> libraries = assembly.libraries();
        StringBuilder header = new StringBuilder("contigName\tcontigLen\ttotalAvgDepth");
        for (int library = 0; library < libraries.size(); library++) {
            String name = libraries.get(library);
            boolean unique = libraries.indexOf(name) == libraries.lastIndexOf(name);
            String column = name.replaceAll("\\p{Cntrl}", "_") + (unique ? "" : "_" + (library + 1));
            header.append('\t').append(column).append('\t').append(column).append("-var");
        }
        TextRows.write(out, header + "\n", contigs.count(), workers, (text, row) -> {
            int contig = (int) row;
            text.append(assembly.name(contig)).append('\t').append(contigs.length(contig));
            text.append('\t').append(fixed(assembly.depth(contig), 4));
            for (int library = 0; library < libraries.size(); library++) {
                Depths.Moments depth = assembly.depth(contig, library);
                text.append('\t').append(fixed(depth.mean(), 4)).append('\t').append(fixed(depth.variance(), 4));
            }
            text.append('\n');
        });
    }

    void junctions(OutputStream out) throws IOException {
        String header =
                "in_unitig\tout_unitig\tin_contig\tout_contig\tgap\tin_kmer_depth\tout_kmer_depth\tbridge_kmer_depth"
                        + "\tfragments_for\tfragments_against\trivals\tp_join\tp_apart\tdecision\n";
        Junctions junctions = contigs.draft().junctions();
        TextRows.write(out, header, junctions.size(), workers, (text, row) -> {
            Junctions.Decision junction = junctions.get(row);
            text.append(unitig(junction.end())).append('\t').append(unitig(junction.other() ^ 1));
            for (int side = 0; side < 2; side++) {
                int contig = contigs.atJunction(row, side);
                text.append('\t').append(contig == Contigs.NONE ? "NA" : assembly.name(contig));
            }
            text.append('\t').append(junction.gap());
            text.append('\t').append(fixed(junction.depth(), 1)).append('\t').append(fixed(junction.otherDepth(), 1));
            text.append('\t').append(fixed(junction.bridgeDepth(), 1));
            text.append('\t').append(junction.support()).append('\t').append(junction.against());
            text.append('\t').append(junction.rivals());
            text.append('\t')
                    .append(fixed(junction.probability(), 4))
                    .append('\t')
                    .append(fixed(1 - junction.probability(), 4));
            text.append('\t').append(decisionOf(junction)).append('\n');
        });
    }

    private static String unitig(int oriented) {
        return ((oriented >> 1) + 1) + ((oriented & 1) == 0 ? "+" : "-");
    }
}
