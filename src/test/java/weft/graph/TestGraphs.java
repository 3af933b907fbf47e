package weft.graph;

import java.util.List;
import java.util.stream.IntStream;
import weft.run.Progress;
import weft.run.Run;
import weft.seq.Read;
import weft.seq.TestDna;

/** Graphs of a few strings. */
public final class TestGraphs {
    private TestGraphs() {}

    public static Graph of(Run run, int k, int minCount, List<String> reads) {
        try (GraphBuilder builder = new GraphBuilder(k, run)) {
            KmerSink sink = builder.newSink();
            reads.forEach(read -> sink.add(TestDna.read(read), 0, read.length(), Read.POOR));
            return builder.build(minCount, Progress.NONE);
        }
    }

    public static String spell(Graph graph, int oriented) {
        String forward = TestDna.letters(graph.sequences().codes(oriented >> 1));
        return (oriented & 1) == 0 ? forward : TestDna.reverseComplement(forward);
    }

    /** The nodes, each on its lesser strand, in sorted order. */
    public static List<String> unitigs(Graph graph) {
        return IntStream.range(0, graph.nodes())
                .mapToObj(node -> TestDna.canonical(spell(graph, 2 * node)))
                .sorted()
                .toList();
    }
}
