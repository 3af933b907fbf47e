package weft.graph;

import java.util.function.IntUnaryOperator;
import weft.run.Checkpoint;
import weft.run.FloatArray;
import weft.run.IntArray;
import weft.run.MemoryBudget;
import weft.run.Scope;
import weft.run.Workers;
import weft.seq.Packed;
import weft.seq.Sequences;

/**
 * A compacted de Bruijn graph: unitigs that overlap their neighbours by k - 1 bases.
 *
 * <p>Methods take a node, or an oriented node {@code 2 * node + strand}; {@code oriented ^ 1} is the other strand, so
 * the ways into a node are the ways out of its other strand. Depths here are mean k-mer counts.
 */
public final class Graph implements AutoCloseable {
    public static final int NONE = -1;
    public static final int NODES_PER_TASK = 4096;

    private final int k;
    private final Scope scope;
    private final Sequences sequences;
    private final FloatArray depths;

    /** Four for each oriented node, by the next base: the successor + 1, or 0. */
    private final IntArray successors;

    /** A graph of unlinked nodes of the given lengths, to be filled in. */
    public Graph(int k, int nodes, IntUnaryOperator lengthOf, MemoryBudget memory) {
        this.k = k;
        scope = memory.scope();
        sequences = new Sequences(scope);
        for (int node = 0; node < nodes; node++) {
            sequences.reserve(lengthOf.applyAsInt(node));
        }
        depths = scope.floats(nodes);
        successors = scope.ints(4L * Math.multiplyExact(2, nodes));
    }

    /** Reads what {@link #save} wrote. */
    public Graph(Checkpoint.Reader reader, MemoryBudget memory) {
        scope = memory.scope();
        k = reader.value(Integer.class);
        sequences = new Sequences(reader, scope);
        depths = reader.array(scope.floats(0));
        successors = reader.array(scope.ints(0));
    }

    public void save(Checkpoint.Writer writer) {
        writer.value(k);
        sequences.save(writer);
        writer.array(depths);
        writer.array(successors);
    }

    public int k() {
        return k;
    }

    public int nodes() {
        return sequences.count();
    }

    public Sequences sequences() {
        return sequences;
    }

    public int length(int oriented) {
        return sequences.length(oriented >> 1);
    }

    public int kmers(int oriented) {
        return length(oriented) - (k - 1);
    }

    public float depth(int oriented) {
        return depths.get(oriented >> 1);
    }

    public void setDepth(int node, float depth) {
        depths.set(node, depth);
    }

    /** The oriented node that follows with {@code base}, or {@link #NONE}. */
    public int successor(int oriented, int base) {
        return successors.get(4L * oriented + base) - 1;
    }

    public void setSuccessor(int oriented, int base, int successor) {
        successors.set(4L * oriented + base, successor + 1);
    }

    public int outDegree(int oriented) {
        int degree = 0;
        for (int base = 0; base < 4; base++) {
            degree += -successors.get(4L * oriented + base) >>> 31;
        }
        return degree;
    }

    /** The successor with the least base, or {@link #NONE}. */
    public int firstSuccessor(int oriented) {
        int successor = NONE;
        for (int base = 0; base < 4 && successor == NONE; base++) {
            successor = successor(oriented, base);
        }
        return successor;
    }

    /** Links every two nodes that overlap by k - 1 bases. */
    void linkByOverlap(Workers workers) {
        try (Scope scratch = scope.sibling()) {
            SeedIndex ends = new SeedIndex(sequences, k, Integer.MAX_VALUE, scratch, workers);
            workers.forRanges(2L * nodes(), NODES_PER_TASK, () -> new SeedIndex.Hits(1), (hits, from, to) -> {
                for (int oriented = (int) from; oriented < to; oriented++) {
                    long vertex = sequences.word(oriented, length(oriented) - (k - 1)) & Packed.mask(k - 1);
                    for (int base = 0; base < 4; base++) {
                        if (ends.find(vertex | (long) base << 2 * (k - 1), hits) > 0) {
                            setSuccessor(oriented, base, hits.oriented(0));
                        }
                    }
                }
            });
        }
    }

    @Override
    public void close() {
        scope.close();
    }
}
