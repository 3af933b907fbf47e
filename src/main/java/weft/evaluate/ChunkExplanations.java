package weft.evaluate;

import static weft.evaluate.Chunk.COLUMN_BYTES;
import static weft.network.DeepMasedNetwork.CHUNK_BASES;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Random;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.network.Explainer;
import weft.seq.Bases;

/** Explains DeepMAsED's scores as its paper does, against dinucleotide-shuffled copies of the chunk. */
final class ChunkExplanations {
    private ChunkExplanations() {}

    static Explanation of(Chunk chunk, Pileup pileup, Explainer explainer) {
        byte[] columns = chunk.columns(pileup);
        List<float[]> references = IntStream.range(0, Explanation.REFERENCES)
                .mapToObj(seed -> Chunk.fill(shuffled(columns, new Random(seed)), new float[Chunk.ROW_SIZE]))
                .toList();
        Explainer.Attribution attribution =
                explainer.explain(Chunk.fill(columns, new float[Chunk.ROW_SIZE]), references);
        SequencedMap<String, float[]> tracks = new LinkedHashMap<>();
        for (String feature : Chunk.FEATURES) {
            int from = tracks.size() * CHUNK_BASES;
            tracks.put(feature, Arrays.copyOfRange(attribution.values(), from, from + chunk.end() - chunk.start()));
        }
        return new Explanation(
                chunk.contig(),
                chunk.start(),
                chunk.end(),
                attribution.probability(),
                attribution.referenceProbability(),
                tracks,
                new LinkedHashMap<>());
    }

    /**
     * The columns in another order that keeps the count of every dinucleotide. Each base's successors are shuffled but
     * for the last, which makes sure that a walk from the first base uses them all (Altschul and Erickson 1985).
     */
    static byte[] shuffled(byte[] columns, Random random) {
        int length = columns.length / COLUMN_BYTES;
        List<IntArrayList> successors =
                Stream.generate(IntArrayList::new).limit(Bases.N).toList();
        for (int position = 1; position < length; position++) {
            successors.get(columns[(position - 1) * COLUMN_BYTES]).add(position);
        }
        successors.forEach(list -> IntArrays.shuffle(list.elements(), 0, Math.max(0, list.size() - 1), random));
        byte[] shuffled = columns.clone();
        int[] used = new int[Bases.N];
        for (int position = 1; position < length; position++) {
            int before = shuffled[(position - 1) * COLUMN_BYTES];
            int source = successors.get(before).getInt(used[before]++);
            System.arraycopy(columns, source * COLUMN_BYTES, shuffled, position * COLUMN_BYTES, COLUMN_BYTES);
        }
        return shuffled;
    }
}
