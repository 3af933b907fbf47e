package weft.train;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import weft.assemble.join.Chains;
import weft.assemble.join.Judge;
import weft.assemble.join.Proposals;
import weft.graph.Graph;
import weft.run.Scope;
import weft.run.Workers;
import weft.train.Loci.Locus;

/**
 * The judge that knows the genomes. It labels training examples, and shows what a perfect network would reach.
 *
 * <p>A join is right if, for each of its ends, {@link Loci} that hold most of the end's depth lie next to a locus of the
 * other, and the bridge is what lies between them. So a repeat joins nothing, and sequence that strains share follows only
 * a dominant strain. A wrong join has a <i>harm</i> from 0 to 1, where 1 is a certain misassembly, and scores 1 less its harm.
 */
public final class TrueJoins implements Judge {
    /** One chromosome or plasmid, as codes, with the depth at which it was sequenced. */
    public record Replicon(byte[] bases, double depth) {}

    private static final double DOMINANT_SHARE = 0.7;

    /** A bridge may have this many k-mers that the genome lacks there: a few bases of another copy. */
    private static final int FORGIVEN_KMERS = 130;

    /** With this many it is a stretch of another genome. */
    private static final float FOREIGN_KMERS = 1000;

    /** A join into a repeat is true of one copy. It does harm if the way out is another copy's. */
    private static final float SHARED_HARM = 0.25f;

    /** A chain that lies nowhere is more often an error arm than a chimera. */
    private static final float UNPLACED_HARM = 0.2f;

    /** A switch between strains is a misassembly once the shorter side has about this many differences. */
    private static final float SWITCH_DIFFERENCES = 120;

    private static final float LEAST_HARM = 0.02f;

    /** Two genomes are strains around a join if they differ by less than this over so many bases on either side. */
    private static final double MAX_STRAIN_DIVERGENCE = 0.05;

    private static final int COMPARED_BASES = 1200;
    private static final int WORD_BASES = 12;

    private final List<Replicon> replicons;
    private final Workers workers;

    public TrueJoins(List<Replicon> replicons, Workers workers) {
        this.replicons = replicons;
        this.workers = workers;
    }

    @Override
    public Scorer begin(Chains chains, Scope scope) {
        NodeMatches matches = new NodeMatches(chains.graph(), replicons.stream().map(Replicon::bases).toList(), scope, workers);
        return (proposals, probabilities) -> {
            Loci loci = new Loci(chains, matches, replicons);
            IntArrayList route = new IntArrayList();
            for (int i = 0; i < proposals.count(); i++) {
                int side = proposals.route(i, route);
                int end = proposals.end(i, side);
                List<Locus> from = loci.of(end);
                List<Locus> to = loci.of(proposals.end(i, 1 - side));
                int gap = proposals.gap(i);
                int missing = to.stream()
                        .filter(locus -> from.stream().anyMatch(other -> meet(locus, other, gap)))
                        .mapToInt(locus -> missingKmers(chains.graph(), matches, route, locus, gap))
                        .min()
                        .orElse(-1);
                if (missing < 0) {
                    probabilities[i] = 1 - harmApart(from, to, gap, chains.length(proposals.end(i, 1)));
                } else {
                    float ofBridge = missing <= FORGIVEN_KMERS ? 0 : Math.min(1, missing / FOREIGN_KMERS);
                    probabilities[i] = 1 - Math.max(ofBridge, mostlyMeet(from, to, gap) && mostlyMeet(to, from, gap) ? 0 : SHARED_HARM);
                }
            }
        };
    }

    private boolean mostlyMeet(List<Locus> loci, List<Locus> others, int gap) {
        double all = 0;
        double meeting = 0;
        for (Locus locus : loci) {
            all += locus.weight();
            meeting += others.stream().anyMatch(other -> meet(locus, other, gap)) ? locus.weight() : 0;
        }
        return meeting >= DOMINANT_SHARE * all;
    }

    /** Two chains that meet are read away from each other, so on opposite strands. */
    private boolean meet(Locus a, Locus b, int gap) {
        return a.replicon() == (b.replicon() ^ 1) && isNear(a.replicon(), (long) a.start() + b.start() - gap, 0);
    }

    /** Every replicon is a circle. */
    private boolean isNear(int replicon, long position, long other) {
        return Math.floorMod(position - other + Loci.SHIFT_BASES, replicons.get(replicon >> 1).bases().length) <= 2 * Loci.SHIFT_BASES;
    }

    /** The k-mers of a route that are not where they would be, just before the locus of the chain that it leads to. */
    private int missingKmers(Graph graph, NodeMatches matches, IntArrayList route, Locus next, int gap) {
        int missing = 0;
        long position = (long) next.start() - gap;
        for (int i = 0; i < route.size(); i++) {
            int kmers = graph.kmers(route.getInt(i));
            long expected = position;
            int[] matched = {0};
            matches.forEach(route.getInt(i), (replicon, start, from, to) -> matched[0] += replicon == next.replicon() && isNear(replicon, start, expected) ? to - from : 0);
            missing += Math.max(0, kmers - matched[0]);
            position += kmers;
        }
        return missing;
    }

    private float harmApart(List<Locus> from, List<Locus> to, int gap, int shorterBases) {
        if (from.isEmpty() || to.isEmpty()) {
            return UNPLACED_HARM;
        }
        Locus a = from.stream().max(Comparator.comparingDouble(Locus::weight)).orElseThrow();
        Locus b = to.stream().max(Comparator.comparingDouble(Locus::weight)).orElseThrow();
        double divergence = a.replicon() >> 1 == b.replicon() >> 1 ? 1 : Math.max(divergence(a, b, gap), divergence(b, a, gap));
        return divergence > MAX_STRAIN_DIVERGENCE ? 1 : (float) Math.clamp(divergence * shorterBases / SWITCH_DIFFERENCES, LEAST_HARM, 1);
    }

    /** How much what follows one chain in its own genome differs from the genome at the other chain, by shared words. */
    private double divergence(Locus own, Locus other, int gap) {
        BitSet words = new BitSet();
        int[] following = words(own.replicon() ^ 1, gap - own.start());
        for (int word : following) {
            words.set(word * 0x9e37_79b1 >>> 15);
        }
        int shared = 0;
        for (int word : words(other.replicon(), other.start())) {
            shared += words.get(word * 0x9e37_79b1 >>> 15) ? 1 : 0;
        }
        return 1 - Math.pow((double) shared / following.length, 1.0 / WORD_BASES);
    }

    private int[] words(int replicon, int start) {
        byte[] bases = replicons.get(replicon >> 1).bases();
        int[] words = new int[COMPARED_BASES];
        for (int i = 0, word = 0, at = Math.floorMod(start, bases.length); i < words.length; i++, at = at + 1 == bases.length ? 0 : at + 1) {
            int base = (replicon & 1) == 0 ? bases[at] & 3 : 3 - (bases[bases.length - 1 - at] & 3);
            word = (word << 2 | base) & (1 << 2 * WORD_BASES) - 1;
            words[i] = word;
        }
        return words;
    }
}
