package weft.assemble.join;

import java.util.List;
import weft.graph.Graph;
import weft.run.LongArray;
import weft.seq.Histograms;

/** What a sample's own fragments say about how far their evidence can be trusted. */
public final class SampleTraits {
    /** Fragments longer than this quantile are too rare to plan for. */
    private static final double LONGEST_QUANTILE = 0.997;

    /** The least drift, and the weight in nodes with which it is assumed before any is seen. */
    private static final double MIN_DEPTH_DRIFT = 0.08;

    private static final double PRIOR_NODES = 2;

    /** The halves of a node are compared if each holds so many k-mers, and both together so many fragments. */
    private static final int MIN_HALF_KMERS = 200;

    private static final int MIN_FRAGMENTS = 30;

    private final List<InsertSizes> libraries;
    private final int k;
    private final int reach;
    private final double chimeraShare;
    private final double depthDrift;

    /** By length: the mean number of places at which a fragment covers that many given bases. */
    private final double[] placesCovering = new double[InsertSizes.MAX_INSERT + 1];

    /** {@code kmerCounts} has, by oriented node, how often the k-mers of its first half were threaded. */
    SampleTraits(Graph graph, List<InsertSizes> libraries, LongArray kmerCounts, double chimeraShare) {
        this.libraries = libraries;
        this.chimeraShare = chimeraShare;
        k = graph.k();
        long[] lengths = libraries.stream()
                .map(InsertSizes::histogram)
                .reduce(new long[InsertSizes.MAX_INSERT], Histograms::sum);
        reach = Math.max(2 * k, Histograms.quantile(lengths, LONGEST_QUANTILE));
        double total = Math.max(1, Histograms.total(lengths));
        double longer = 0;
        for (int length = lengths.length - 1; length >= 0; length--) {
            longer += lengths[length] / total;
            placesCovering[length] = placesCovering[length + 1] + longer;
        }
        depthDrift = measureDrift(graph, kmerCounts);
    }

    public List<InsertSizes> libraries() {
        return libraries;
    }

    /** The length of nearly the longest fragment. */
    int reach() {
        return reach;
    }

    double meanLength() {
        return Math.max(k, placesCovering[0]);
    }

    /** The fragments that should cover {@code bases} given bases, for each one that covers a k-mer. */
    double coveringShare(int bases) {
        return placesCovering[Math.clamp(bases, 0, InsertSizes.MAX_INSERT)] / Math.max(1, placesCovering[k]);
    }

    double chimeraShare() {
        return chimeraShare;
    }

    /** The spread of log depth between neighbouring stretches of one genome, beyond counting noise. */
    double depthDrift() {
        return depthDrift;
    }

    private double measureDrift(Graph graph, LongArray kmerCounts) {
        double nodes = PRIOR_NODES;
        double excess = 0;
        for (int oriented = 0; oriented < 2 * graph.nodes(); oriented += 2) {
            double first = 0.5 + kmerCounts.get(oriented) / meanLength();
            double second = 0.5 + kmerCounts.get(oriented + 1L) / meanLength();
            if (graph.kmers(oriented) >= 2 * MIN_HALF_KMERS && first + second >= MIN_FRAGMENTS) {
                double difference = Math.log(first / second);
                excess += difference * difference - 1 / first - 1 / second;
                nodes++;
            }
        }
        return Math.sqrt(Math.max(0, excess / nodes) + MIN_DEPTH_DRIFT * MIN_DEPTH_DRIFT);
    }
}
