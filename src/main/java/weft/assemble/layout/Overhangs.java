package weft.assemble.layout;

import weft.assemble.join.Chains;
import weft.graph.Graph;
import weft.seq.Bases;

/** How far a chain that ends at a repeat is spelled on into it. The way in is certain, though the way out is not. */
final class Overhangs {
    /** An overhang ends in this node, after the k - 1 bases that it shares with the one before and {@code bases} more. */
    record Landing(int node, int bases) {}

    /** From this k-mer depth on, an end's only way out is surely its own: no hole hides another. */
    private static final float MIN_DEPTH = 8;

    /** About as far as the contig's own fragments reach, so that the consensus is still that of its own copy. */
    private static final int MAX_BASES = 250;

    /** The repeat is a contig too, so an overhang says some bases twice. It stays a small part of its contig. */
    private static final int CHAIN_BASES_PER_BASE = 100;

    private final Chains chains;
    private final Graph graph;

    Overhangs(Chains chains) {
        this.chains = chains;
        graph = chains.graph();
    }

    /** At most to the middle of the way to the next fork, lest the contigs on either side of a repeat overlap. It ends
     * in the first node that a chain goes on from, so that the link to that chain still holds. */
    int length(int end) {
        if (!chains.isEnd(end) || chains.depth(end) < MIN_DEPTH) {
            return 0;
        }
        int most = Math.min(MAX_BASES, chains.length(end) / CHAIN_BASES_PER_BASE);
        long certain = 0;
        for (int node = end; certain < 2 * most + graph.k() && graph.outDegree(node) == 1; ) {
            node = graph.firstSuccessor(node);
            certain += graph.kmers(node);
            most = chains.isEnd(node) ? most : (int) Math.min(most, certain);
        }
        return Math.clamp((certain - (graph.k() - 1)) / 2, 0, most);
    }

    /** For an end that overhangs. */
    Landing landing(int end) {
        int node = graph.firstSuccessor(end);
        int bases = length(end);
        for (; bases > graph.kmers(node); node = graph.firstSuccessor(node)) {
            bases -= graph.kmers(node);
        }
        return new Landing(node, bases);
    }

    /** Adds both overhangs to the codes of the chain that is read from {@code start}. The array has room for them. */
    void extend(int start, byte[] codes) {
        int before = length(start);
        System.arraycopy(codes, 0, codes, before, chains.length(start));
        spell(start, codes, 0);
        Bases.reverseComplement(codes, 0, before);
        spell(chains.farEnd(start), codes, before + chains.length(start));
    }

    private void spell(int end, byte[] codes, int from) {
        int length = length(end);
        for (int node = end, done = 0; done < length; done += Math.min(graph.kmers(node), length - done)) {
            node = graph.firstSuccessor(node);
            graph.sequences().read(node, graph.k() - 1, Math.min(graph.kmers(node), length - done), codes, from + done);
        }
    }
}
