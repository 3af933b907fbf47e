package weft.graph;

import it.unimi.dsi.fastutil.ints.IntArrays;
import weft.seq.Packed;
import weft.seq.Read;

/**
 * One thread's tool for finding a read's path through a graph. It seeds, extends both ways with the read's next base
 * choosing each branch, tolerates mismatches, and seeds again after an indel or a hole.
 *
 * <p>The path is a list of steps in read order. A step is an oriented node, its <i>diagonal</i> (the read position of the
 * node's first base), and the part of the read that lies on it, which is at least a k-mer.
 */
public final class Threader {
    private final Graph graph;
    private final int k;
    private final Seeder seeder;
    private final Extension extension;

    private final int[] nodes = new int[Read.MAX_BASES];
    private final int[] diagonals = new int[Read.MAX_BASES];
    private final int[] starts = new int[Read.MAX_BASES];
    private final int[] ends = new int[Read.MAX_BASES];
    private int steps;

    public Threader(Graph graph, SeedIndex index) {
        this.graph = graph;
        k = graph.k();
        seeder = new Seeder(index, 1);
        extension = new Extension(graph.sequences());
    }

    /** Threads a read and returns the number of steps. */
    public int thread(Read read) {
        steps = 0;
        int length = read.length();
        for (int from = 0, seed; (seed = seeder.next(read, from, length)) != Seeder.NO_SEED; ) {
            int node = seeder.hits().oriented(0);
            int diagonal = seed - seeder.hits().offset(0);
            int first = steps;
            int start = length
                    - walk(read, 1, length - seed, length - from, node ^ 1, length - diagonal - graph.length(node));
            mirror(first, length);
            steps--;
            int end = walk(read, 0, seed + k, length, node, diagonal);
            for (int step = first; step < steps; step++) {
                starts[step] = Math.max(start, diagonals[step]);
                ends[step] = Math.min(end, diagonals[step] + graph.length(nodes[step]));
            }
            from = end - (k - 1);
        }
        return steps;
    }

    public int node(int step) {
        return nodes[step];
    }

    public int diagonal(int step) {
        return diagonals[step];
    }

    public int start(int step) {
        return starts[step];
    }

    public int end(int step) {
        return ends[step];
    }

    /** The low bit of each of up to 32 bases from {@code position} in which the read differs from a step's node. */
    public long mismatches(Read read, int step, int position) {
        long onNode = graph.sequences().word(nodes[step], position - diagonals[step]);
        return Packed.differences(read.bases(0, position), onNode) & Packed.mask(Math.min(32, ends[step] - position));
    }

    /** Appends the steps from a seed's node onwards along one strand of the read, and returns where they end. */
    private int walk(Read read, int strand, int position, int limit, int seedNode, int seedDiagonal) {
        extension.start(position);
        for (int node = seedNode, diagonal = seedDiagonal; node != Graph.NONE; ) {
            nodes[steps] = node;
            diagonals[steps++] = diagonal;
            if (!extension.along(read, strand, limit, node, diagonal)) {
                break;
            }
            diagonal = extension.position() - (k - 1);
            node = branch(read, strand, node);
        }
        while (diagonals[steps - 1] + k > extension.bestEnd()) {
            steps--;
        }
        return extension.bestEnd();
    }

    /** The successor that the read's next base names, else the one that its next bases fit best, else the deepest. */
    private int branch(Read read, int strand, int node) {
        long coming = read.bases(strand, extension.position());
        boolean known = (read.grades(strand, extension.position()) & 3) != Read.UNKNOWN;
        int best = known ? graph.successor(node, (int) coming & 3) : Graph.NONE;
        if (best != Graph.NONE) {
            return best;
        }
        int fewest = Integer.MAX_VALUE;
        for (int base = 0; base < 4; base++) {
            int next = graph.successor(node, base);
            if (next != Graph.NONE) {
                int count = Math.min(Math.min(32, graph.kmers(next)), read.length() - extension.position());
                long differing = Packed.differences(coming, graph.sequences().word(next, k - 1)) & Packed.mask(count);
                int mismatches = Long.bitCount(differing >>> 2);
                if (mismatches < fewest || (mismatches == fewest && graph.depth(next) > graph.depth(best))) {
                    fewest = mismatches;
                    best = next;
                }
            }
        }
        return best;
    }

    /** Turns the steps from {@code first} on, found along the read's other strand, into steps along the read. */
    private void mirror(int first, int readLength) {
        for (int step = first; step < steps; step++) {
            diagonals[step] = readLength - diagonals[step] - graph.length(nodes[step]);
            nodes[step] ^= 1;
        }
        IntArrays.reverse(nodes, first, steps);
        IntArrays.reverse(diagonals, first, steps);
    }
}
