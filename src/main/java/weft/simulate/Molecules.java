package weft.simulate;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import weft.seq.Bases;
import weft.simulate.Community.Replicon;

/**
 * Draws the molecules of a library. Each picks its replicon by depth times length, so reads come out shuffled. GC bias,
 * waves and the slope from origin to terminus then choose among places in that replicon, and leave its mean depth alone.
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

    private static final int FOLD_REACH = 300;
    private static final int SHORT_WAVE_BASES = 500;
    private static final int LONG_WAVE_BASES = 3000;
    /** Crests are cut off at this many deviations. */
    private static final double HIGHEST_WAVE = 2.5;
    /** Ends the search for a place under an extreme bias. */
    private static final int MAX_TRIES = 200;

    private final Community community;
    private final Sequencing sequencing;
    private final Artefacts artefacts;
    private final List<Replicon> replicons;
    /** The sequenced bases of each replicon and those before it. */
    private final double[] cumulativeBases;

    private final double[] logSlopes;
    private final long waveSeed;

    Molecules(Community community, Sequencing sequencing, long seed) {
        this.community = community;
        this.sequencing = sequencing;
        artefacts = sequencing.artefacts();
        waveSeed = HashCommon.murmurHash3(seed);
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
                logSlopes[i] = Math.log1p((artefacts.slope() - 1)
                        * Community.random(~seed, member).nextDouble());
            }
        }
    }

    /** The pairs that give the members their depths. */
    long pairs() {
        return replicons.isEmpty()
                ? 0
                : Math.round(cumulativeBases[replicons.size() - 1] / 2 / sequencing.readLength());
    }

    /** Writes the molecule that a seed stands for, and returns its length. */
    int draw(long seed, byte[] into) {
        SplittableRandom random = new SplittableRandom(seed);
        int length = length(random);
        if (random.nextDouble() < artefacts.chimeras()) {
            int first = piece(random, random.nextInt(1, length), into, 0);
            return first + piece(random, length - first, into, first);
        }
        if (random.nextDouble() < artefacts.foldBacks()) {
            return foldBack(random, length, into);
        }
        return piece(random, length, into, 0);
    }

    /** Follows a stretch from its start, and then its other strand back from a point near where it left off. */
    private int foldBack(SplittableRandom random, int length, byte[] into) {
        byte[] stretch = new byte[length + FOLD_REACH];
        int available = piece(random, stretch.length, stretch, 0);
        int out = random.nextInt(1, Math.min(length, available));
        int back = Math.min(length - out, available);
        int turn = Math.clamp(out + random.nextLong(-FOLD_REACH, FOLD_REACH), back, available);
        System.arraycopy(stretch, 0, into, 0, out);
        System.arraycopy(stretch, turn - back, into, out, back);
        Bases.reverseComplement(into, out, out + back);
        return out + back;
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
        double cost;
        do {
            int start = random.nextInt(replicon.circular() ? replicon.length() : replicon.length() - length + 1);
            community.read(replicon, start, length, into, at);
            cost = slopeCost(index, start) + waveCost(replicon, start) + gcCost(replicon, into, at, length);
        } while (cost > 0 && ++tries < MAX_TRIES && random.nextExponential() < cost);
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

    private double waveCost(Replicon replicon, int start) {
        if (artefacts.waves() == 0) {
            return 0;
        }
        long position = replicon.start() + start;
        double height = (wave(position, SHORT_WAVE_BASES) + wave(position, LONG_WAVE_BASES)) / Math.sqrt(2);
        return artefacts.waves() * Math.max(0, HIGHEST_WAVE - height);
    }

    /** Smooth noise with a variance of 1: seeded heights every {@code step} bases, and a blend of two between them. */
    private double wave(long position, int step) {
        double along = (double) (position % step) / step;
        long knot = position - position % step + ((long) step << 48);
        return Math.sqrt(1 - along) * height(knot) + Math.sqrt(along) * height(knot + step);
    }

    /** The set bits of a hash are near normal, with a mean of 32 and a deviation of 4. */
    private double height(long knot) {
        return (Long.bitCount(HashCommon.murmurHash3(knot ^ waveSeed)) - 32) / 4.0;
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
