package weft.assemble.output;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import weft.assemble.Assembly;
import weft.assemble.layout.Contigs;
import weft.assemble.layout.Draft;
import weft.assemble.layout.Scaffolds;
import weft.run.IntArray;
import weft.run.TextRows;
import weft.seq.Bases;
import weft.seq.FastaWriter;

/** The assembly's FASTA and GFA files. */
final class SequenceFiles {
    private final Assembly assembly;
    private final Contigs contigs;
    private final Draft draft;

    SequenceFiles(Assembly assembly) {
        this.assembly = assembly;
        contigs = assembly.contigs();
        draft = contigs.draft();
    }

    void contigs(OutputStream out) throws IOException {
        for (int contig = 0; contig < contigs.count(); contig++) {
            String header = assembly.name(contig) + " length=" + contigs.length(contig) + " depth="
                    + TextRows.fixed(assembly.depth(contig), 2) + (contigs.isCircular(contig) ? " circular=true" : "");
            FastaWriter.write(out, header, contigs.letters(2 * contig));
        }
    }

    void scaffolds(OutputStream out) throws IOException {
        Scaffolds scaffolds = assembly.scaffolds();
        ByteArrayOutputStream letters = new ByteArrayOutputStream();
        for (int scaffold = 0; scaffold < scaffolds.count(); scaffold++) {
            letters.reset();
            StringBuilder parts = new StringBuilder();
            for (int at = scaffolds.first(scaffold); at != Contigs.NONE; at = scaffolds.next(at)) {
                letters.write(contigs.letters(at));
                letters.write("N".repeat(scaffolds.gapAfter(at)).getBytes(StandardCharsets.US_ASCII));
                parts.append(parts.isEmpty() ? "" : ",")
                        .append(assembly.name(at >> 1))
                        .append(sign(at));
            }
            String header = assembly.prefix() + "scaffold_" + (scaffold + 1) + " length=" + letters.size() + " contigs="
                    + parts;
            FastaWriter.write(out, header, letters.toByteArray());
        }
    }

    /** GFA 1. A link whose contig the audit has cut away, or cut shorter than the overlap, is left out. */
    void graph(OutputStream out) throws IOException {
        print(out, "H\tVN:Z:1.0\n");
        for (int contig = 0; contig < contigs.count(); contig++) {
            segment(out, assembly.name(contig), contigs.letters(2 * contig), assembly.depth(contig));
        }
        double basesPerKmerDepth = basesPerKmerDepth();
        for (int connector = 0; connector < draft.connectors().count(); connector++) {
            float depth = draft.segmentDepths().get((long) draft.contigs().count() + connector);
            segment(
                    out,
                    connectorName(connector),
                    Bases.decode(draft.connectors().codes(connector)),
                    depth * basesPerKmerDepth);
        }
        IntArray links = draft.links();
        for (long at = 0; at < links.size(); at += 3) {
            int from = links.get(at);
            int to = links.get(at + 1);
            int overlap = links.get(at + 2);
            if (survives(from, overlap) && survives(to ^ 1, overlap)) {
                print(
                        out,
                        "L\t" + nameAtEnd(from) + "\t" + sign(from) + "\t" + nameAtEnd(to ^ 1) + "\t" + sign(to) + "\t"
                                + overlap + "M\n");
            }
        }
    }

    /** Connectors have only a k-mer depth. The contigs, which have both, give the scale. */
    private double basesPerKmerDepth() {
        double bases = 0;
        double kmers = 0;
        for (int contig = 0; contig < contigs.count(); contig++) {
            bases += contigs.length(contig) * assembly.depth(contig);
            kmers += (double) contigs.length(contig) * draft.segmentDepths().get(contigs.source(contig));
        }
        return kmers > 0 ? bases / kmers : 1;
    }

    private boolean survives(int orientedSegment, int overlap) {
        if (orientedSegment >> 1 >= draft.contigs().count()) {
            return true;
        }
        int contig = contigs.endingAs(orientedSegment);
        return contig != Contigs.NONE && contigs.length(contig >> 1) > overlap;
    }

    private String nameAtEnd(int orientedSegment) {
        int connector = (orientedSegment >> 1) - draft.contigs().count();
        return connector >= 0 ? connectorName(connector) : assembly.name(contigs.endingAs(orientedSegment) >> 1);
    }

    private String connectorName(int connector) {
        return assembly.prefix() + "connector_" + (connector + 1);
    }

    private static void segment(OutputStream out, String name, byte[] letters, double depth) throws IOException {
        print(out, "S\t" + name + "\t");
        out.write(letters);
        print(out, "\tLN:i:" + letters.length + "\tDP:f:" + TextRows.fixed(depth, 2) + "\n");
    }

    private static char sign(int oriented) {
        return (oriented & 1) == 0 ? '+' : '-';
    }

    private static void print(OutputStream out, String text) throws IOException {
        out.write(text.getBytes(StandardCharsets.UTF_8));
    }
}
