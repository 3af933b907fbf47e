package weft.train;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import weft.assemble.join.Chains;
import weft.assemble.join.Trail;

/** Finds the places in known genomes that the flank behind an end fits nearly best. For one thread. */
final class Loci {
    /**
     * Where along an oriented replicon a chain starts, read inwards from its end.
     *
     * @param weight the depth that the place gives the chain, discounted by how much worse than the best it fits
     */
    record Locus(int replicon, int start, double weight) {}

    /** Matches this close to one diagonal are one locus. */
    static final int SHIFT_BASES = 400;

    private static final int FLANK_BASES = 8000;

    /** A locus must have a match this near the end. */
    private static final int TIP_BASES = 600;

    private static final double MAX_MISSING_SHARE = 0.1;
    private static final int MAX_SUBSTITUTIONS = 4;

    /** Each substitution makes a locus this much less likely to be the flank's own. */
    private static final double SUBSTITUTION_ODDS = 0.2;

    private final Chains chains;
    private final NodeMatches matches;
    private final List<TrueJoins.Replicon> replicons;
    private final Trail trail = new Trail();

    /** A vote is an oriented replicon (18 bits), a start (28 bits), whether it is near the tip (1), and k-mers (16). */
    private final LongArrayList votes = new LongArrayList();

    Loci(Chains chains, NodeMatches matches, List<TrueJoins.Replicon> replicons) {
        this.chains = chains;
        this.matches = matches;
        this.replicons = replicons;
    }

    List<Locus> of(int end) {
        chains.walk(end ^ 1, FLANK_BASES, trail);
        votes.clear();
        for (int step = 0; step < trail.size(); step++) {
            if (trail.isAnchor(step)) {
                vote(trail.node(step), trail.offset(step));
            }
        }
        Arrays.sort(votes.elements(), 0, votes.size());
        List<Locus> loci = new ArrayList<>();
        for (int from = 0, to; from < votes.size(); from = to) {
            int kmers = 0;
            long atTip = -1;
            for (to = from;
                    to < votes.size()
                            && (to == from || (votes.getLong(to) >> 17) - (votes.getLong(to - 1) >> 17) <= SHIFT_BASES);
                    to++) {
                kmers += (char) votes.getLong(to);
                atTip = (votes.getLong(to) & 1 << 16) != 0 ? votes.getLong(to) : atTip;
            }
            if (atTip >= 0) {
                loci.add(new Locus((int) (atTip >> 45), (int) (atTip >> 17) & 0xfff_ffff, kmers));
            }
        }
        return nearlyBest(loci);
    }

    private void vote(int node, int offset) {
        matches.forEach(node, (replicon, start, from, to) -> {
            long kmers = (long) Math.min(to, FLANK_BASES - offset) - from;
            if (kmers > 0) {
                long chainStart = Math.floorMod(
                        start - offset, replicons.get(replicon >> 1).bases().length);
                votes.add((long) replicon << 45 | chainStart << 17 | (offset + from < TIP_BASES ? 1 << 16 : 0) | kmers);
            }
        });
    }

    /** Takes loci weighed in k-mers, and weighs the good ones by depth and fit. */
    private List<Locus> nearlyBest(List<Locus> loci) {
        int k = chains.graph().k();
        double best = loci.stream().mapToDouble(Locus::weight).max().orElse(0);
        double least = best - Math.min(MAX_MISSING_SHARE * best, MAX_SUBSTITUTIONS * k);
        return loci.stream()
                .filter(locus -> locus.weight >= least)
                .map(locus -> new Locus(
                        locus.replicon,
                        locus.start,
                        replicons.get(locus.replicon >> 1).depth()
                                * Math.pow(SUBSTITUTION_ODDS, (best - locus.weight) / k)))
                .toList();
    }
}
