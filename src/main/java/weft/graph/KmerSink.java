package weft.graph;

import java.util.Arrays;
import weft.seq.Packed;
import weft.seq.Read;
import weft.seq.Sequences;

/**
 * One thread's inlet to a {@link GraphBuilder}: cuts sequence into {@link SuperKmer}s.
 *
 * <p>Stretches are laid end to end in a batch, so that the sliding minimum is a few long loops that the compiler turns
 * into vector code. Windows that straddle two stretches are computed and never read.
 */
public final class KmerSink {
    private static final int BATCH_BASES = 4096;
    private static final int PADDING_BASES = 32;
    private static final int CHUNK_RECORDS = 1 << 17;

    /** Long enough to spread a large sample over the buckets, short enough for long runs. */
    private static final int MAX_MINIMIZER_BASES = 11;

    private final Buckets buckets;
    private final int k;
    private final int minimizerBases;

    private final long[] batch = new long[BATCH_BASES / 32 + 4];
    private final int[] stretchEnds = new int[BATCH_BASES];
    private final int[] stretchWeights = new int[BATCH_BASES];
    private final int[] hashes = new int[BATCH_BASES + 32];
    private final int[] runStarts = new int[BATCH_BASES + 1];
    private int stretches;
    private int batchBases;

    private final long[] records = new long[2 * CHUNK_RECORDS];
    private final byte[] groups = new byte[CHUNK_RECORDS];
    private final long[] sorted = new long[2 * CHUNK_RECORDS];
    private int recordCount;

    KmerSink(Buckets buckets, int k) {
        this.buckets = buckets;
        this.k = k;
        minimizerBases = Math.min(MAX_MINIMIZER_BASES, k - 6);
    }

    /** Counts once each k-mer within {@code [from, to)} whose bases all reach {@code minGrade}. */
    public void add(Read read, int from, int to, int minGrade) {
        for (int start = from; start + k <= to; ) {
            int end = Math.min(to, read.nextBelow(minGrade, start));
            if (end - start >= k) {
                int at = open(end - start, 1);
                for (int i = 0; i < end - start; i += 32) {
                    Packed.putLast(batch, at + i, read.bases(0, start + i));
                }
            }
            start = end + 1;
        }
    }

    /** Counts each k-mer of a sequence {@code weight} times. */
    public void add(Sequences sequences, int index, int weight) {
        int length = sequences.length(index);
        for (int left = weight; left > 0; left -= SuperKmer.MAX_WEIGHT) {
            for (int start = 0; start + k <= length; start += Read.MAX_BASES - (k - 1)) {
                int count = Math.min(Read.MAX_BASES, length - start);
                int at = open(count, Math.min(left, SuperKmer.MAX_WEIGHT));
                for (int i = 0; i < count; i += 32) {
                    Packed.putLast(batch, at + i, sequences.word(2 * index, start + i));
                }
            }
        }
    }

    void flush() {
        cutBatch();
        spill();
    }

    /** Makes room for a stretch and returns where in the batch it goes. */
    private int open(int length, int weight) {
        if (batchBases + length > BATCH_BASES) {
            cutBatch();
        }
        batchBases += length;
        stretchEnds[stretches] = batchBases;
        stretchWeights[stretches++] = weight;
        return PADDING_BASES + batchBases - length;
    }

    private void cutBatch() {
        if (recordCount + batchBases > CHUNK_RECORDS) {
            spill();
        }
        hashMinimizers();
        int window = k - minimizerBases;
        for (int covered = 1; covered < window; covered += Math.min(covered, window - covered)) {
            widenMinimum(hashes, Math.min(covered, window - covered), batchBases);
        }
        for (int i = 0; i < stretches; i++) {
            cutStretch(i == 0 ? 0 : stretchEnds[i - 1], stretchEnds[i] - (k - 2), stretchWeights[i]);
        }
        stretches = 0;
        batchBases = 0;
    }

    /** Hashes the canonical m-mer at each position. One word and its reverse complement hold sixteen of them. */
    private void hashMinimizers() {
        int mask = (int) Packed.mask(minimizerBases);
        for (int at = 0; at < batchBases; at += 16) {
            long forward = Packed.wordAt(batch, PADDING_BASES + at);
            long reverse = Packed.reverseComplement(forward) >>> 2 * (17 - minimizerBases);
            for (int i = 0; i < 16; i++) {
                int canonical = Math.min((int) (forward >>> 2 * i) & mask, (int) (reverse >>> 2 * (15 - i)) & mask);
                hashes[at + i] = (canonical ^ 0x2545_f491) * 0x9e37_79b1;
            }
        }
    }

    /** Each constant step gets its own loop, since only those are vectorised. */
    private static void widenMinimum(int[] values, int step, int count) {
        switch (step) {
            case 1 -> {
                for (int i = 0; i < count; i++) {
                    values[i] = Math.min(values[i], values[i + 1]);
                }
            }
            case 2 -> {
                for (int i = 0; i < count; i++) {
                    values[i] = Math.min(values[i], values[i + 2]);
                }
            }
            case 4 -> {
                for (int i = 0; i < count; i++) {
                    values[i] = Math.min(values[i], values[i + 4]);
                }
            }
            case 8 -> {
                for (int i = 0; i < count; i++) {
                    values[i] = Math.min(values[i], values[i + 8]);
                }
            }
            default -> {
                for (int i = 0; i < count; i++) {
                    values[i] = Math.min(values[i], values[i + step]);
                }
            }
        }
    }

    /** Emits the vertices that start in {@code [from, to)}. */
    private void cutStretch(int from, int to, int weight) {
        int runs = 1;
        runStarts[0] = from;
        for (int at = from + 1; at < to; at++) {
            runStarts[runs] = at;
            int difference = hashes[at] ^ hashes[at - 1];
            runs += (difference | -difference) >>> 31;
        }
        runStarts[runs] = to;
        for (int run = 0; run < runs; run++) {
            int end = runStarts[run + 1];
            int bucket = (int) (Packed.hash(hashes[end - 1]) >>> 48);
            for (int start = runStarts[run]; start < end; start += SuperKmer.MAX_VERTICES) {
                int vertices = Math.min(SuperKmer.MAX_VERTICES, end - start);
                int before = PADDING_BASES + start - 1;
                records[2 * recordCount] = Packed.wordAt(batch, before);
                records[2 * recordCount + 1] = SuperKmer.tail(
                        Packed.wordAt(batch, before + 32),
                        vertices,
                        start > from,
                        start + vertices < to,
                        weight,
                        bucket & 255);
                groups[recordCount++] = (byte) (bucket >>> 8);
            }
        }
    }

    private void spill() {
        int[] groupStarts = new int[SuperKmer.GROUPS + 1];
        for (int i = 0; i < recordCount; i++) {
            groupStarts[(groups[i] & 255) + 1] += 2;
        }
        for (int group = 0; group < SuperKmer.GROUPS; group++) {
            groupStarts[group + 1] += groupStarts[group];
        }
        int[] next = Arrays.copyOf(groupStarts, SuperKmer.GROUPS);
        for (int i = 0; i < recordCount; i++) {
            int at = next[groups[i] & 255];
            next[groups[i] & 255] = at + 2;
            sorted[at] = records[2 * i];
            sorted[at + 1] = records[2 * i + 1];
        }
        buckets.addChunk(sorted, groupStarts);
        recordCount = 0;
    }
}
