package weft.evaluate;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import weft.network.DeepMasedNetwork;
import weft.run.Gzip;
import weft.run.Run;
import weft.run.Stage;
import weft.seq.Bases;

/**
 * Writes a row for each position, in the columns of DeepMAsED's feature table. The assembler and the label are not
 * known here, and Weft reads only primary alignments, so those four columns hold NA.
 */
final class FeatureTable {
    static final String FILE = "features.tsv.gz";

    private static final String HEADER = String.join(
            "\t",
            "assembler",
            "contig",
            "Extensive_misassembly",
            "position",
            "ref_base",
            String.join("\t", Chunk.FEATURES.subList(DeepMasedNetwork.BASE_CHANNELS, DeepMasedNetwork.CHANNELS)),
            "num_supplementary",
            "num_secondary");
    private static final int POSITIONS_PER_TASK = 1 << 15;

    private final ContigFile contigs;
    private final Pileup pileup;

    FeatureTable(ContigFile contigs, Pileup pileup) {
        this.contigs = contigs;
        this.pileup = pileup;
    }

    void write(Run run) {
        try (Stage stage = run.stage("writing the feature table")) {
            stage.expect(pileup.axis().length());
            run.write(FILE, out -> {
                out.write(compress(HEADER + '\n'));
                run.workers()
                        .mapOrdered(
                                pileup.axis().length(), POSITIONS_PER_TASK, () -> this, FeatureTable::rows, piece -> {
                                    write(piece, out);
                                    stage.advance(POSITIONS_PER_TASK);
                                });
            });
        }
    }

    private static void write(byte[] piece, OutputStream out) {
        try {
            out.write(piece);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private byte[] rows(long from, long to) {
        Axis axis = pileup.axis();
        StringBuilder text = new StringBuilder();
        for (int contig = axis.contigAt(from); contig < contigs.count() && axis.start(contig) < to; contig++) {
            int end = (int) Math.min(contigs.sequences().length(contig), to - axis.start(contig));
            int start = Math.clamp(from - axis.start(contig), 0, end);
            byte[] letters = contigs.letters(contig, start, end);
            String name = contigs.name(contig);
            for (int position = start; position < end; position++) {
                text.append("NA\t")
                        .append(name)
                        .append("\tNA\t")
                        .append(position)
                        .append('\t');
                appendCounts(contig, position, Bases.code(letters[position - start]), text);
            }
        }
        return compress(text.toString());
    }

    private void appendCounts(int contig, int position, int own, StringBuilder text) {
        text.append((char) Bases.letter(own));
        int coverage = 0;
        for (int base = 0; base < Bases.N; base++) {
            coverage += pileup.reads(contig, position, base);
            text.append('\t').append(pileup.reads(contig, position, base));
        }
        int differing = coverage - (own == Bases.N ? 0 : pileup.reads(contig, position, own));
        text.append('\t').append(differing).append('\t').append(coverage);
        text.append('\t').append(pileup.discordant(contig, position)).append("\tNA\tNA\n");
    }

    private static byte[] compress(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return Gzip.member(bytes, bytes.length);
    }
}
