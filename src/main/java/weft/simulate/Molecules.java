package weft.simulate;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import weft.seq.Bases;
import weft.simulate.Community.Replicon;

/**
 * Draws the molecules of a library. Each picks its replicon by depth times length, so reads come out shuffled. GC bias
 * and the slope from origin to terminus then choose among places in that replicon, and leave its mean depth alone.
 */
final class Molecules {
    private static final int MIN_BASES = 20;
    /** Plasmids and phages have no slope. */
    private static final int MIN_CHROMOSOME_BASES = 300_000;
    /** The GC share that amplifies best, and the distance from it at which a bias of 1 costs a factor of e. */
    private static final double BEST_GC = 0.5;

    private static final double GC_WIDTH = 0.2;
    /** Molecules are rarely further than this from their replicon's GC share. */
    private static final double GC_REACH = 0.1;
    /** Ends the search for a place under an extreme bias. */
    private static final int MAX_TRIES = 200;

    private final Community community;
    private final Sequencing sequencing;
    private final Artefacts artefacts;
    private final List<Replicon> replicons;
    /** The sequenced bases of each replicon and those before it. */
    private final double[] cumulativeBases;

    private final double[] logSlopes;

    Molecules(Community community, Sequencing sequencing, long seed) {
        this.community = community;
        this.sequencing = sequencing;
        artefacts = sequencing.artefacts();
        replicons = community.replicons().stream()
                .filter(replicon -> replicon.length() >= sequencing.readLength())
                .toList();
        cumulativeBases = new double[replicons.size()];
        logSlopes = new double[replicons.size()];
        for (int i = 0; i < replicons.size(); i++) {
            Replicon replicon = replicons.get(i);
            Member member = community.members().get(replicon.genome());
            cumulativeBases[i] = (i > 0 ? cumulativeBases[i - 1] : 0) + member.depth() * replicon.length();
            if (replicon.circular() && replicon.length() >= MIN_CHROMOSOME_BASES) {
                logSlopes[i] = Math.log1p((artefacts.slope() - 1) * Community.random(~seed, member).nextDouble());
            }
        }
    }

    /** The pairs that give the members their depths. */
    long pairs() {
        return replicons.isEmpty() ? 0 : Math.round(cumulativeBases[replicons.size() - 1] / 2 / sequencing.readLength());
    }

    /** Writes the molecule that a seed stands for, and returns its length. */
    int draw(long seed, byte[] into) {
        SplittableRandom random = new SplittableRandom(seed);
        int length = length(random);
        if (random.nextDouble() >= artefacts.chimeras()) {
            return piece(random, length, into, 0);
        }
        int first = piece(random, random.nextInt(1, length), into, 0);
        return first + piece(random, length - first, into, first);
    }

    private int length(SplittableRandom random) {
        if (random.nextDouble() < artefacts.shortInserts()) {
            return random.nextInt(MIN_BASES, sequencing.readLength());
        }
        long length = Math.round(random.nextGaussian(sequencing.insert(), sequencing.insertDeviation()));
        return Math.clamp(length, MIN_BASES, Sequencing.MAX_INSERT);
    }

    private int piece(SplittableRandom random, int wanted, byte[] into, int at) {
        int found = Arrays.binarySearch(cumulativeBases, random.nextDouble(cumulativeBases[replicons.size() - 1]));
        int index = found < 0 ? ~found : found;
        Replicon replicon = replicons.get(index);
        int length = Math.min(wanted, replicon.length());
        int tries = 0;
        int start;
        do {
            start = random.nextInt(replicon.circular() ? replicon.length() : replicon.length() - length + 1);
            community.read(replicon, start, length, into, at);
        } while (++tries < MAX_TRIES
                && random.nextExponential() < slopeCost(index, start) + gcCost(replicon, into, at, length));
        if (random.nextBoolean()) {
            Bases.reverseComplement(into, at, at + length);
        }
        return length;
    }

    /** Costs are negative logarithms of the chance that a molecule is kept. */
    private double slopeCost(int index, int start) {
        Replicon replicon = replicons.get(index);
        int distance = Math.abs(start - replicon.origin());
        return logSlopes[index] * 2 * Math.min(distance, replicon.length() - distance) / replicon.length();
    }

    private double gcCost(Replicon replicon, byte[] codes, int from, int length) {
        if (artefacts.gcBias() == 0) {
            return 0;
        }
        int strong = 0;
        for (int i = from; i < from + length; i++) {
            strong += (codes[i] ^ codes[i] >> 1) & 1;
        }
        double off = (double) strong / length - BEST_GC;
        double leastOff = Math.max(0, Math.abs(replicon.gc() - BEST_GC) - GC_REACH);
        return artefacts.gcBias() * Math.max(0, off * off - leastOff * leastOff) / (GC_WIDTH * GC_WIDTH);
    }
}
