package weft.train;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import weft.assemble.join.Chains;
import weft.assemble.join.Judge;
import weft.assemble.join.Trail;
import weft.run.Scope;
import weft.run.Workers;

/**
 * The judge that knows the genomes. It labels training examples, and shows what a perfect network would reach.
 *
 * <p>An end's <i>loci</i> are the places in the genomes that its flank fits nearly best. A join is right if, for each of its
 * ends, loci that hold most of the end's depth lie next to a locus of the other. So a repeat joins nothing, sequence that
 * strains share follows only a dominant strain, and a switch between strains that hardly differ is forgiven.
 */
public final class TrueJoins implements Judge {
    /** One chromosome or plasmid, as codes, with the depth at which it was sequenced. */
    public record Replicon(byte[] bases, double depth) {}

    private static final int FLANK_BASES = 8000;

    /** A locus must have a match this near the end. */
    private static final int TIP_BASES = 600;

    /** Matches this close to one diagonal are one locus, and loci this close to the gap are next to each other. */
    private static final int SHIFT_BASES = 400;

    private static final double MAX_MISSING_SHARE = weft.assemble.Tune.f("missingShare", 0.15);
    private static final double MAX_SUBSTITUTIONS = weft.assemble.Tune.f("maxSubs", 10);

    /** Each substitution makes a locus this much less likely to be the flank's own. */
    private static final double SUBSTITUTION_ODDS = 0.2;

    private static final double DOMINANT_SHARE = weft.assemble.Tune.f("dominant", 0.7);

    private final List<Replicon> replicons;
    private final Workers workers;

    /** The place along an oriented replicon at which a chain starts, read inwards from its end. */
    private record Locus(int replicon, int start, double weight) {}

    public TrueJoins(List<Replicon> replicons, Workers workers) {
        this.replicons = replicons;
        this.workers = workers;
    }

    @Override
    public Scorer begin(Chains chains, Scope scope) {
        NodeMatches matches = new NodeMatches(chains.graph(), replicons.stream().map(Replicon::bases).toList(), scope, workers);
        return (proposals, probabilities) -> {
            Trail trail = new Trail();
            for (int i = 0; i < proposals.count(); i++) {
                List<Locus> first = loci(chains, matches, proposals.end(i, 0), trail);
                List<Locus> second = loci(chains, matches, proposals.end(i, 1), trail);
                int gap = proposals.gap(i);
                probabilities[i] = mostlyMeet(first, second, gap) && mostlyMeet(second, first, gap) ? 1 : 0;
            }
        };
    }

    @Override
    public float cutOff() {
        return 1;
    }

    private boolean mostlyMeet(List<Locus> loci, List<Locus> others, int gap) {
        double all = 0;
        double meeting = 0;
        for (Locus locus : loci) {
            all += locus.weight;
            meeting += others.stream().anyMatch(other -> meet(locus, other, gap)) ? locus.weight : 0;
        }
        return all > 0 && meeting >= DOMINANT_SHARE * all;
    }

    /** Two chains that meet are read away from each other, so on opposite strands. Every replicon is a circle. */
    private boolean meet(Locus a, Locus b, int gap) {
        int length = replicons.get(a.replicon >> 1).bases().length;
        return a.replicon == (b.replicon ^ 1) && Math.floorMod((long) a.start + b.start - gap + SHIFT_BASES, length) <= 2 * SHIFT_BASES;
    }

    /** A vote is an oriented replicon (18 bits), a start (28 bits), whether it is near the tip (1), and k-mers (16). */
    private List<Locus> loci(Chains chains, NodeMatches matches, int end, Trail trail) {
        chains.walk(end ^ 1, FLANK_BASES, trail);
        LongArrayList votes = new LongArrayList();
        for (int step = 0; step < trail.size(); step++) {
            int offset = trail.offset(step);
            if (trail.isAnchor(step)) {
                matches.forEach(trail.node(step), (replicon, start, from, to) -> {
                    long kmers = Math.min(to, FLANK_BASES - offset) - from;
                    if (kmers > 0) {
                        long chainStart = Math.floorMod(start - offset, replicons.get(replicon >> 1).bases().length);
                        votes.add((long) replicon << 45 | chainStart << 17 | (offset + from < TIP_BASES ? 1 << 16 : 0) | kmers);
                    }
                });
            }
        }
        Arrays.sort(votes.elements(), 0, votes.size());
        List<Locus> loci = new ArrayList<>();
        for (int from = 0, to; from < votes.size(); from = to) {
            int kmers = 0;
            long atTip = -1;
            for (to = from; to < votes.size() && (to == from || (votes.getLong(to) >> 17) - (votes.getLong(to - 1) >> 17) <= SHIFT_BASES); to++) {
                kmers += (char) votes.getLong(to);
                atTip = (votes.getLong(to) & 1 << 16) != 0 ? votes.getLong(to) : atTip;
            }
            if (atTip >= 0) {
                loci.add(new Locus((int) (atTip >> 45), (int) (atTip >> 17) & 0xfff_ffff, kmers));
            }
        }
        return nearlyBest(loci, chains.graph().k());
    }

    /** Takes loci weighed in k-mers, and weighs the good ones by depth and fit. */
    private List<Locus> nearlyBest(List<Locus> loci, int k) {
        double best = loci.stream().mapToDouble(Locus::weight).max().orElse(0);
        double least = best - Math.min(MAX_MISSING_SHARE * best, MAX_SUBSTITUTIONS * k);
        return loci.stream()
                .filter(locus -> locus.weight >= least)
                .map(locus -> new Locus(
                        locus.replicon,
                        locus.start,
                        replicons.get(locus.replicon >> 1).depth() * Math.pow(SUBSTITUTION_ODDS, (best - locus.weight) / k)))
                .toList();
    }
}
