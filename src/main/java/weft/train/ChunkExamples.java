package weft.train;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import weft.assess.Label;
import weft.evaluate.Chunk;
import weft.evaluate.Pileup;
import weft.run.ByteArray;
import weft.run.Checkpoint;
import weft.run.LongArray;
import weft.run.Scope;
import weft.run.Workers;

/**
 * The labelled chunks of one metagenome, in their compact form. A chunk is positive if it holds a breakpoint. The
 * network is slow and errors are rare, so only a sample of the negatives is kept.
 */
final class ChunkExamples implements Examples {
    private static final int TRAINING_NEGATIVES_PER_POSITIVE = 2;
    private static final int HELD_OUT_NEGATIVES_PER_POSITIVE = 5;
    /** An assembly without errors still shows what is normal. */
    private static final int MIN_NEGATIVES = 10;

    private final ByteArray columns;
    /** Two words for each chunk: where its columns start; length 31 | label 1 | the weight that undoes sampling 32. */
    private final LongArray entries;

    ChunkExamples(Scope scope) {
        columns = scope.bytes(0);
        entries = scope.longs(0);
    }

    void save(Checkpoint.Writer writer) {
        writer.array(columns);
        writer.array(entries);
    }

    ChunkExamples restore(Checkpoint.Reader reader) {
        reader.array(columns);
        reader.array(entries);
        return this;
    }

    void add(Specimen specimen, boolean heldOut, long seed, Workers workers, Scope scope) {
        List<Chunk> positives = new ArrayList<>();
        List<Chunk> negatives = new ArrayList<>();
        for (int contig = 0; contig < specimen.contigs().count(); contig++) {
            Label label = specimen.labels().get(contig);
            for (Chunk chunk : Chunk.of(contig, label.length())) {
                boolean broken = label.breakpoints().stream()
                        .anyMatch(point -> point.start() < chunk.end() && point.end() >= chunk.start());
                (broken ? positives : negatives).add(chunk);
            }
        }
        Collections.shuffle(negatives, new SplittableRandom(seed));
        int ratio = heldOut ? HELD_OUT_NEGATIVES_PER_POSITIVE : TRAINING_NEGATIVES_PER_POSITIVE;
        int kept = Math.min(negatives.size(), Math.max(MIN_NEGATIVES, ratio * positives.size()));
        try (Scope scratch = scope.sibling()) {
            Pileup pileup = new Pileup(specimen.contigs(), scratch);
            pileup.gather(specimen.reads(), workers, scratch);
            positives.forEach(chunk -> add(chunk.columns(pileup), 1, 1));
            negatives.subList(0, kept).forEach(chunk -> add(chunk.columns(pileup), 0, (float) negatives.size() / kept));
        }
    }

    private void add(byte[] chunk, long label, float weight) {
        entries.append(columns.size());
        entries.append(((long) chunk.length << 1 | label) << Integer.SIZE | Float.floatToIntBits(weight));
        columns.append(chunk, 0, chunk.length);
    }

    @Override
    public long size() {
        return entries.size() / 2;
    }

    /** The weights give the classes their natural ratio. */
    @Override
    public void read(long index, RandomGenerator random, Example into) {
        long entry = entries.get(2 * index + 1);
        byte[] chunk = new byte[(int) (entry >>> Integer.SIZE + 1)];
        columns.read(entries.get(2 * index), chunk, 0, chunk.length);
        Chunk.fill(chunk, into.row);
        into.label = entry >>> Integer.SIZE & 1;
        into.weight = Float.intBitsToFloat((int) entry);
    }
}
