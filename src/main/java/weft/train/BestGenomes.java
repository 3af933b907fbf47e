package weft.train;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import weft.assemble.crossing.Classifier;
import weft.assemble.crossing.Crossing;
import weft.assemble.crossing.Pairing;
import weft.assemble.join.Chains;
import weft.assemble.join.Judge;
import weft.run.Scope;
import weft.run.Workers;
import weft.simulate.Community;
import weft.simulate.GenomeFolder;

/**
 * The labels of MetaVelvet-SL and MetaVelvet-DL, which look only at the genome that each flank matches best. The papers
 * ask BLAST; we take the longest exact match. As a classifier, this is the papers' gold standard.
 */
public final class BestGenomes implements Classifier {
    private static final int NO_GENOME = -1;

    private final List<byte[]> replicons;
    private final int[] genomeOfReplicon;
    private final Workers workers;

    /** @param genomes each genome's replicons, as codes */
    private BestGenomes(List<List<byte[]>> genomes, Workers workers) {
        this.workers = workers;
        replicons = genomes.stream().flatMap(List::stream).toList();
        genomeOfReplicon = IntStream.range(0, genomes.size())
                .flatMap(genome -> genomes.get(genome).stream().mapToInt(_ -> genome))
                .toArray();
    }

    public static BestGenomes of(GenomeFolder folder, Workers workers) {
        return new BestGenomes(folder.names().stream().map(folder::read).toList(), workers);
    }

    static BestGenomes of(Community community, Workers workers) {
        return new BestGenomes(
                IntStream.range(0, community.members().size())
                        .mapToObj(community::genome)
                        .toList(),
                workers);
    }

    @Override
    public Function<List<Crossing>, List<Pairing>> begin(Chains chains, Scope scope) {
        IntUnaryOperator genomeOf = genomesOfNodes(chains, scope);
        return crossings ->
                crossings.stream().map(crossing -> classify(crossing, genomeOf)).toList();
    }

    private static Pairing classify(Crossing crossing, IntUnaryOperator genomeOf) {
        int highIn = genomeOf.applyAsInt(crossing.highIn());
        int lowIn = genomeOf.applyAsInt(crossing.lowIn());
        int highOut = genomeOf.applyAsInt(crossing.highOut());
        int lowOut = genomeOf.applyAsInt(crossing.lowOut());
        if (highIn == lowIn || highIn == NO_GENOME || lowIn == NO_GENOME) {
            return Pairing.REPEAT;
        }
        if (highIn == highOut && lowIn == lowOut) {
            return Pairing.MATCHED;
        }
        return highIn == lowOut && lowIn == highOut ? Pairing.CROSSED : Pairing.REPEAT;
    }

    /** The same labelling for the default network's proposals: a join is right if both ends match one genome best. */
    Judge asJoinLabels() {
        return new Judge() {
            @Override
            public Scorer begin(Chains chains, Scope scope) {
                IntUnaryOperator genomeOf = genomesOfNodes(chains, scope);
                return (proposals, labels) -> {
                    for (int i = 0; i < proposals.count(); i++) {
                        int genome = genomeOf.applyAsInt(proposals.end(i, 0));
                        labels[i] = genome != NO_GENOME && genome == genomeOf.applyAsInt(proposals.end(i, 1)) ? 1 : 0;
                    }
                };
            }
        };
    }

    /** Of genomes that match a node equally well, the first is its best. */
    private IntUnaryOperator genomesOfNodes(Chains chains, Scope scope) {
        NodeMatches matches = new NodeMatches(chains.graph(), replicons, scope, workers);
        return node -> {
            Map<Integer, Integer> kmers = new TreeMap<>();
            matches.forEach(
                    node,
                    (replicon, _, from, to) -> kmers.merge(genomeOfReplicon[replicon >> 1], to - from, Math::max));
            return kmers.entrySet().stream()
                    .max(Map.Entry.comparingByValue())
                    .map(Map.Entry::getKey)
                    .orElse(NO_GENOME);
        };
    }
}
