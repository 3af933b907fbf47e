package weft.assemble.join;

import static weft.seq.Histograms.quantile;
import static weft.seq.Histograms.sum;
import static weft.seq.Histograms.total;

import weft.run.Checkpoint;

/**
 * The lengths of a library's fragments, as seen on the graph.
 *
 * @param histogram how many fragments had each length; a single read counts with its own
 * @param pairedMean the mean insert of all pairs, or 0 without pairs
 * @param gappedMean the mean insert of the pairs whose mates did not merge, or 0 if too few were seen to use them
 */
public record InsertSizes(
        long[] histogram, double pairedMean, double pairedDeviation, int gappedMean, int gappedDeviation) {
    static final int MAX_INSERT = 4000;

    /** Fewer pairs than this give no usable mean. */
    private static final int MIN_PAIRS = 20;

    /** Pairs on long nodes are an unbiased sample. With fewer than this, all pairs are used. */
    private static final int MIN_UNBIASED_PAIRS = 200;

    /** The share at each end of the histogram that is put down to chimeras and repeats. */
    private static final double OUTLIER_SHARE = 0.002;

    /** One thread's counts for one library. */
    static final class Counts {
        private static final int SINGLE = 0;
        private static final int MERGED = 1;
        private static final int GAPPED = 2;

        /** By whether the fragment had room for any insert, then by kind, then by length. */
        private final long[][][] counts = new long[2][3][MAX_INSERT];

        void add(int length, boolean pair, boolean gapped, boolean roomy) {
            if (length > 0 && length < MAX_INSERT) {
                int kind = gapped ? GAPPED : pair ? MERGED : SINGLE;
                counts[0][kind][length]++;
                counts[1][kind][length] += roomy ? 1 : 0;
            }
        }

        void save(Checkpoint.Writer writer) {
            writer.value(counts);
        }

        void merge(Checkpoint.Reader reader) {
            addAll(reader.value(long[][][].class));
        }

        void addAll(Counts other) {
            addAll(other.counts);
        }

        private void addAll(long[][][] other) {
            for (int roomy = 0; roomy < counts.length; roomy++) {
                for (int kind = 0; kind < counts[roomy].length; kind++) {
                    counts[roomy][kind] = sum(counts[roomy][kind], other[roomy][kind]);
                }
            }
        }

        InsertSizes summarise() {
            boolean unbiased = total(counts[1][MERGED]) + total(counts[1][GAPPED]) >= MIN_UNBIASED_PAIRS;
            long[][] kinds = counts[unbiased ? 1 : 0];
            long[] pairs = sum(kinds[MERGED], kinds[GAPPED]);
            double[] paired = trimmedMoments(pairs);
            double[] gapped = total(kinds[GAPPED]) >= MIN_PAIRS ? trimmedMoments(kinds[GAPPED]) : new double[2];
            return new InsertSizes(sum(pairs, kinds[SINGLE]), paired[0], paired[1], (int) Math.round(gapped[0]), (int)
                    Math.ceil(gapped[1]));
        }
    }

    /** How far a mate may lie from where the mean insert puts it. */
    public int tolerance() {
        return 4 * gappedDeviation + 20;
    }

    private static double[] trimmedMoments(long[] histogram) {
        double count = 0;
        double sum = 0;
        double squares = 0;
        for (int length = quantile(histogram, OUTLIER_SHARE), last = quantile(histogram, 1 - OUTLIER_SHARE);
                length <= last;
                length++) {
            count += histogram[length];
            sum += (double) histogram[length] * length;
            squares += (double) histogram[length] * length * length;
        }
        double mean = sum / Math.max(1, count);
        return new double[] {mean, Math.sqrt(Math.max(0, squares / Math.max(1, count) - mean * mean))};
    }
}
