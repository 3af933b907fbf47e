package weft.train;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Comparator;
import java.util.List;
import weft.assemble.join.Chains;
import weft.assemble.join.Proposals;
import weft.graph.Graph;
import weft.seq.Packed;
import weft.train.Loci.Locus;

/**
 * How much harm a proposed join would do, from 0 for a right join to 1 for a certain misassembly. For one thread.
 *
 * <p>A join is right if, for each of its ends, {@link Loci} that hold most of the end's depth lie next to a locus of the
 * other, and the bridge is what lies between them. So a repeat joins nothing, and what strains share follows the deepest.
 * A wrong join between strains costs only their differences, until those are enough to count as a misassembly.
 */
final class Harms {
    /** The share of an end's depth that may go on to unrelated sequence, and to anything but the other end. */
    private static final double MAX_PARTING_SHARE = 0.3;

    private static final double MAX_MISSING_SHARE = 0.55;

    /** A join into a repeat is true of one copy. It does harm if the way out is another copy's. */
    private static final float REPEAT_HARM = 0.25f;

    /** A chain that lies nowhere is more often an error arm than a chimera. */
    private static final float UNPLACED_HARM = 0.08f;

    private static final float LEAST_HARM = 0.002f;

    /** So many wrong bases are as bad as a misassembly; and from about so many on, an aligner calls them one. */
    private static final double DIFFERENCES_PER_HARM = 800;

    private static final double MISASSEMBLY_DIFFERENCES = 300;

    /** Shallower strains can seldom be phased, and then a mosaic is better than no contig. */
    private static final double PHASING_DEPTH = 10;

    private static final double LEAST_PHASABLE = 0.12;

    /** A bridge may hold a few bases of another copy. */
    private static final int FORGIVEN_DIFFERENCES = 5;

    /** Two genomes are strains at a join if they differ by less than this over so many bases. */
    private static final double MAX_STRAIN_DIVERGENCE = 0.07;

    private static final int COMPARED_BASES = 1000;
    private static final int WORD_BASES = 12;

    private final Chains chains;
    private final Graph graph;
    private final NodeMatches matches;
    private final List<TrueJoins.Replicon> replicons;
    private final Loci loci;
    private final IntArrayList route = new IntArrayList();

    /** The share of their cost that the present join's wrong bases bear. */
    private double phasable;

    Harms(Chains chains, NodeMatches matches, List<TrueJoins.Replicon> replicons) {
        this.chains = chains;
        this.matches = matches;
        this.replicons = replicons;
        graph = chains.graph();
        loci = new Loci(chains, matches, replicons);
    }

    float of(Proposals proposals, int i) {
        int side = proposals.route(i, route);
        List<Locus> from = loci.of(proposals.end(i, side));
        List<Locus> to = loci.of(proposals.end(i, 1 - side));
        if (from.isEmpty() || to.isEmpty()) {
            return UNPLACED_HARM;
        }
        phasable = Math.clamp(
                Math.pow(Math.max(best(from).weight(), best(to).weight()) / PHASING_DEPTH, 2), LEAST_PHASABLE, 1);
        int gap = proposals.gap(i);
        double bases = Math.sqrt((double) chains.length(proposals.end(i, 0)) * chains.length(proposals.end(i, 1)));
        List<Locus> met =
                to.stream().filter(locus -> meetsAny(locus, from, gap)).toList();
        if (met.isEmpty()) {
            double divergence = Math.max(divergence(best(from), best(to), gap), divergence(best(to), best(from), gap));
            return divergence > MAX_STRAIN_DIVERGENCE ? 1 : harmOf(divergence * (bases + Math.max(0, gap)));
        }
        double differences = met.stream()
                .mapToDouble(locus -> bridgeDifferences(locus, gap))
                .min()
                .orElseThrow();
        float ofBridge = differences <= FORGIVEN_DIFFERENCES ? 0 : harmOf(differences);
        return Math.max(ofBridge, Math.max(harmOfSharing(from, to, gap, bases), harmOfSharing(to, from, gap, bases)));
    }

    /** The harm from those of an end's loci that go on to something else than the other end. */
    private float harmOfSharing(List<Locus> own, List<Locus> others, int gap, double bases) {
        double all = own.stream().mapToDouble(Locus::weight).sum();
        List<Locus> missing =
                own.stream().filter(locus -> !meetsAny(locus, others, gap)).toList();
        double missingShare = missing.stream().mapToDouble(Locus::weight).sum() / all;
        if (missingShare <= MAX_PARTING_SHARE) {
            return 0;
        }
        Locus next =
                best(others.stream().filter(locus -> meetsAny(locus, own, gap)).toList());
        double parting = 0;
        double mostDivergence = 0;
        for (Locus locus : missing) {
            double divergence = divergence(locus, next, gap);
            parting += divergence > MAX_STRAIN_DIVERGENCE ? locus.weight() / all : 0;
            mostDivergence = Math.max(mostDivergence, Math.min(MAX_STRAIN_DIVERGENCE, divergence));
        }
        return parting > MAX_PARTING_SHARE
                ? REPEAT_HARM
                : missingShare > MAX_MISSING_SHARE ? harmOf(mostDivergence * bases) : 0;
    }

    private float harmOf(double differences) {
        return (float) Math.clamp(
                phasable * differences / DIFFERENCES_PER_HARM + Math.pow(differences / MISASSEMBLY_DIFFERENCES, 2),
                LEAST_HARM,
                1);
    }

    private static Locus best(List<Locus> loci) {
        return loci.stream().max(Comparator.comparingDouble(Locus::weight)).orElseThrow();
    }

    /** Two chains that meet are read away from each other, so on opposite strands. */
    private boolean meetsAny(Locus locus, List<Locus> others, int gap) {
        return others.stream()
                .anyMatch(other -> locus.replicon() == (other.replicon() ^ 1)
                        && isNear(locus.replicon(), (long) locus.start() + other.start(), gap));
    }

    /** Every replicon is a circle. */
    private boolean isNear(int replicon, long position, long other) {
        return Math.floorMod(
                        position - other + Loci.SHIFT_BASES,
                        replicons.get(replicon >> 1).bases().length)
                <= 2 * Loci.SHIFT_BASES;
    }

    /** About how many bases of the route differ from the genome just before the chain that it leads to. */
    private double bridgeDifferences(Locus next, int gap) {
        int[] missingKmers = {0};
        long position = (long) next.start() - gap;
        for (int i = 0; i < route.size(); i++) {
            long expected = position;
            missingKmers[0] += graph.kmers(route.getInt(i));
            matches.forEach(
                    route.getInt(i),
                    (replicon, start, from, to) -> missingKmers[0] -=
                            replicon == next.replicon() && isNear(replicon, start, expected) ? to - from : 0);
            position += graph.kmers(route.getInt(i));
        }
        if (missingKmers[0] <= 2 * graph.k()) {
            return 0;
        }
        IntArrayList words = new IntArrayList();
        for (int i = 0; i < route.size(); i++) {
            for (int at = 0; at < graph.kmers(route.getInt(i)); at++) {
                words.add((int) (graph.sequences().word(route.getInt(i), at) & Packed.mask(WORD_BASES)));
            }
        }
        int margin = Loci.SHIFT_BASES / 4;
        return words.size()
                * divergence(words, words(next.replicon(), next.start() - gap - margin, words.size() + 2 * margin));
    }

    /** How much what follows a chain at one locus differs from the other chain's locus. Within a replicon, wholly. */
    private double divergence(Locus own, Locus other, int gap) {
        return own.replicon() >> 1 == other.replicon() >> 1
                ? 1
                : divergence(
                        words(other.replicon(), other.start(), COMPARED_BASES),
                        words(own.replicon() ^ 1, gap - own.start(), COMPARED_BASES));
    }

    /** The share of differing bases that would leave this share of the words among the known ones. */
    private static double divergence(IntArrayList words, IntArrayList known) {
        IntSet set = new IntOpenHashSet(known);
        return 1 - Math.pow((double) words.intStream().filter(set::contains).count() / words.size(), 1.0 / WORD_BASES);
    }

    private IntArrayList words(int replicon, int start, int count) {
        byte[] bases = replicons.get(replicon >> 1).bases();
        IntArrayList words = new IntArrayList(count);
        for (int i = 1 - WORD_BASES, word = 0, at = Math.floorMod(start, bases.length);
                i < count;
                i++, at = at + 1 == bases.length ? 0 : at + 1) {
            int base = (replicon & 1) == 0 ? bases[at] & 3 : 3 - (bases[bases.length - 1 - at] & 3);
            word = word >>> 2 | base << 2 * (WORD_BASES - 1);
            if (i >= 0) {
                words.add(word);
            }
        }
        return words;
    }
}
