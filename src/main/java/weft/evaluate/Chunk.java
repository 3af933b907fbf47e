package weft.evaluate;

import static weft.network.DeepMasedNetwork.BASE_CHANNELS;
import static weft.network.DeepMasedNetwork.CHANNELS;
import static weft.network.DeepMasedNetwork.CHUNK_BASES;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import weft.seq.Bases;

/**
 * Up to 10,000 positions of a contig, as DeepMAsED's network takes them. Its <i>columns</i> are a compact form with six
 * bytes for each position: the contig's base, the reads with A, C, G and T, and the discordant reads.
 */
public record Chunk(int contig, int start, int end) {
    /** The paper's model saw no shorter contig. */
    public static final int MIN_CONTIG_BASES = 1000;

    public static final List<String> FEATURES = List.of(
            "ref_A",
            "ref_C",
            "ref_G",
            "ref_T",
            "num_query_A",
            "num_query_C",
            "num_query_G",
            "num_query_T",
            "num_SNPs",
            "coverage",
            "num_discordant");
    public static final int ROW_SIZE = CHANNELS * CHUNK_BASES;

    static final int COLUMN_BYTES = 6;

    private static final int MAX_COUNT = 255;
    private static final int SNPS = FEATURES.indexOf("num_SNPs");
    private static final int COVERAGE = FEATURES.indexOf("coverage");
    private static final int DISCORDANT = FEATURES.indexOf("num_discordant");

    /** A contig's chunks, one after another from its start; none if it is too short. */
    public static List<Chunk> of(int contig, int length) {
        return IntStream.range(0, length < MIN_CONTIG_BASES ? 0 : Math.ceilDiv(length, CHUNK_BASES))
                .mapToObj(i -> new Chunk(contig, i * CHUNK_BASES, Math.min(length, (i + 1) * CHUNK_BASES)))
                .toList();
    }

    public byte[] columns(Pileup pileup) {
        byte[] columns = new byte[(end - start) * COLUMN_BYTES];
        for (int position = start, at = 0; position < end; position++) {
            columns[at++] = (byte) pileup.contigs().base(2 * contig, position);
            for (int base = 0; base < Bases.N; base++) {
                columns[at++] = (byte) Math.min(MAX_COUNT, pileup.reads(contig, position, base));
            }
            columns[at++] = (byte) Math.min(MAX_COUNT, pileup.discordant(contig, position));
        }
        return columns;
    }

    /** Spreads columns out into the network's row, and returns it. */
    public static float[] fill(byte[] columns, float[] row) {
        int length = columns.length / COLUMN_BYTES;
        for (int channel = 0; channel < CHANNELS; channel++) {
            Arrays.fill(row, channel * CHUNK_BASES + length, (channel + 1) * CHUNK_BASES, Float.NaN);
        }
        for (int position = 0; position < length; position++) {
            int at = position * COLUMN_BYTES;
            int coverage = 0;
            for (int base = 0; base < Bases.N; base++) {
                int reads = Byte.toUnsignedInt(columns[at + 1 + base]);
                row[base * CHUNK_BASES + position] = base == columns[at] ? 1 : 0;
                row[(BASE_CHANNELS + base) * CHUNK_BASES + position] = reads;
                coverage += reads;
            }
            row[SNPS * CHUNK_BASES + position] = coverage - Byte.toUnsignedInt(columns[at + 1 + columns[at]]);
            row[COVERAGE * CHUNK_BASES + position] = coverage;
            row[DISCORDANT * CHUNK_BASES + position] = Byte.toUnsignedInt(columns[at + COLUMN_BYTES - 1]);
        }
        return row;
    }
}
