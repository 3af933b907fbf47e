package weft.assemble.crossing;

import static weft.network.MetaVelvetNetwork.FLANK_BASES;
import static weft.network.MetaVelvetNetwork.FLANK_WORDS;
import static weft.network.MetaVelvetNetwork.WORD_BASES;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.assemble.join.Chains;
import weft.assemble.join.Links;
import weft.graph.Graph;
import weft.seq.Bases;

/** The rows by which the two papers describe a {@link Crossing}, for training and for prediction. */
public enum CrossingFeatures {
    /** MetaVelvet-DL: the four flanks as hexamers, and eight coverage features. */
    DEEP {
        @Override
        public List<String> names() {
            return Stream.of(
                            FLANKS.stream().map(flank -> flank + "_hexamers"),
                            LINKS.stream(),
                            Stream.of("in_depth_ratio", "out_depth_ratio", "depth", "length"))
                    .flatMap(names -> names)
                    .toList();
        }

        @Override
        public void fill(Chains chains, Crossing crossing, float[] rows, int from) {
            Graph graph = chains.graph();
            int[] flanks = crossing.flanks();
            int at = from;
            for (int i = 0; i < flanks.length; i++, at += FLANK_WORDS) {
                hexamers(graph, flanks[i], i < 2, rows, at);
            }
            for (int count : links(chains, crossing)) {
                rows[at++] = count;
            }
            float depth = graph.depth(crossing.node());
            rows[at++] = (graph.depth(crossing.highIn()) + graph.depth(crossing.lowIn())) / depth;
            rows[at++] = (graph.depth(crossing.highOut()) + graph.depth(crossing.lowOut())) / depth;
            rows[at++] = depth;
            rows[at] = graph.length(crossing.node());
        }
    },

    /**
     * MetaVelvet-SL: the five nodes' dinucleotide frequencies, the pair counts, and the nodes' depths and lengths, 94
     * numbers in all. Counts, depths and lengths are logarithms, and the flanks' depths are relative to the node's.
     */
    SHALLOW {
        @Override
        public List<String> names() {
            Stream<String> ofNodes = Stream.concat(Stream.of("node"), FLANKS.stream())
                    .flatMap(node -> Stream.concat(
                                    IntStream.range(0, DINUCLEOTIDES)
                                            .mapToObj(pair -> "" + (char) Bases.letter(pair >> 2)
                                                    + (char) Bases.letter(pair & 3)),
                                    Stream.of("depth", "length"))
                            .map(feature -> node + "_" + feature));
            return Stream.concat(ofNodes, LINKS.stream()).toList();
        }

        @Override
        public void fill(Chains chains, Crossing crossing, float[] rows, int from) {
            Graph graph = chains.graph();
            int at = describe(graph, crossing.node(), 1, rows, from);
            for (int flank : crossing.flanks()) {
                at = describe(graph, flank, graph.depth(crossing.node()), rows, at);
            }
            for (int count : links(chains, crossing)) {
                rows[at++] = (float) Math.log1p(count);
            }
        }
    };

    private static final List<String> FLANKS = List.of("hci", "lci", "hco", "lco");
    private static final List<String> LINKS =
            List.of("hci_hco_links", "hci_lco_links", "lci_hco_links", "lci_lco_links");
    private static final int DINUCLEOTIDES = 16;

    public abstract List<String> names();

    /** Writes a crossing's row from {@code rows[from]}. */
    public abstract void fill(Chains chains, Crossing crossing, float[] rows, int from);

    private static int[] links(Chains chains, Crossing crossing) {
        return IntStream.of(crossing.highIn(), crossing.lowIn())
                .flatMap(in -> IntStream.of(crossing.highOut(), crossing.lowOut())
                        .map(out -> Links.between(chains.paths(), in, out)))
                .toArray();
    }

    /** The bases nearest the crossing, as the numbers of their overlapping hexamers, and then zeros. */
    private static void hexamers(Graph graph, int flank, boolean incoming, float[] rows, int at) {
        byte[] codes = new byte[Math.min(FLANK_BASES, graph.length(flank))];
        graph.sequences().read(flank, incoming ? graph.length(flank) - codes.length : 0, codes.length, codes, 0);
        Arrays.fill(rows, at, at + FLANK_WORDS, 0);
        for (int i = 0, word = 0; i < codes.length; i++) {
            word = (word << 2 | codes[i]) & ((1 << 2 * WORD_BASES) - 1);
            if (i >= WORD_BASES - 1) {
                rows[at + i - (WORD_BASES - 1)] = word + 1f;
            }
        }
    }

    private static int describe(Graph graph, int node, float unitDepth, float[] rows, int at) {
        byte[] codes = new byte[graph.length(node)];
        graph.sequences().read(node, 0, codes.length, codes, 0);
        Arrays.fill(rows, at, at + DINUCLEOTIDES, 0);
        for (int i = 1; i < codes.length; i++) {
            rows[at + (codes[i - 1] << 2 | codes[i])] += 1f / (codes.length - 1);
        }
        rows[at + DINUCLEOTIDES] = (float) Math.log(graph.depth(node) / unitDepth);
        rows[at + DINUCLEOTIDES + 1] = (float) Math.log(codes.length);
        return at + DINUCLEOTIDES + 2;
    }
}
