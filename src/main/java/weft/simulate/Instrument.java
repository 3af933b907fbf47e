package weft.simulate;

import static weft.seq.Packed.EACH_BYTE;
import static weft.seq.Packed.EIGHT_BYTES;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.SplittableRandom;
import weft.seq.Bases;

/**
 * Reads a molecule from one end. Each base draws its quality, and is then wrong with that quality's chance. Poor
 * bases come in runs, and more often after GGC, so that some errors recur at one place on one strand.
 *
 * <p>A read is first written as all good and right. Rare events are then placed by thinning: geometric jumps lead to
 * candidates at a bound on their chance, and each is accepted with its own chance's share of that bound.
 */
final class Instrument {
    /** What each mate runs into at the end of a short molecule: Illumina's TruSeq adapters, with one pair of indexes. */
    private static final byte[][] ADAPTERS = {
        codes("AGATCGGAAGAGCACACGTCTGAACTCCAGTCACATTACTCGATCTCGTATGCCGTCTTCTGCTTGAAAAAAAA"),
        codes("AGATCGGAAGAGCGTCGTGTAGGGAAAGAGTGTAGGCTATAGTGTAGATCTCGGTGGTCGCCGTATCATTAAAAAAAA")
    };

    private static final byte G = 2;
    private static final byte C = 1;
    private static final int GGC_BASES = 3;
    private static final int PHRED_OFFSET = 33;
    private static final double INDELS_PER_BASE = 8e-6;
    private static final float AFTER_POOR = 2.5f;
    private static final float AFTER_GGC = 3;
    private static final float MAX_POOR_CHANCE = 0.85f;
    /** The lengths of the profiles' lists of good qualities divide this, so a random byte chooses two. */
    private static final int CHOICES = 16;

    private final Sequencing sequencing;
    private final Profile profile;
    private final int length;
    private final float[] poorChances;
    private final byte[] declines;
    private float greatestPoorChance;
    private final long[] goodQualityPairs = new long[CHOICES * CHOICES];
    private final double[] errorChances = new double[Byte.MAX_VALUE];
    private final double goodErrorBound;
    private final double goodErrorJump;

    // The read that is being written.
    private final byte[] template;
    private final boolean[] poor;
    private float factor;

    Instrument(Sequencing sequencing) {
        this.sequencing = sequencing;
        profile = sequencing.profile();
        length = sequencing.readLength();
        template = new byte[length + Long.BYTES];
        poorChances = new float[length];
        poor = new boolean[length];
        declines = new byte[length + Long.BYTES];
        for (int cycle = 0; cycle < length; cycle++) {
            double along = (double) cycle / length;
            poorChances[cycle] = (float) (profile.poorChance(along) * sequencing.errorScale());
            greatestPoorChance = Math.max(greatestPoorChance, poorChances[cycle]);
            declines[cycle] = (byte) Math.round(profile.decline * along);
        }
        String good = profile.goodQualities.repeat(CHOICES);
        Arrays.setAll(goodQualityPairs, pair -> good.charAt(pair % CHOICES) | good.charAt(pair / CHOICES) << 8);
        Arrays.setAll(errorChances, letter -> profile.errorChance(letter - PHRED_OFFSET));
        goodErrorBound = errorChances[profile.goodQualities.chars().min().orElseThrow() - profile.decline];
        goodErrorJump = jumpScale(goodErrorBound);
    }

    private static byte[] codes(String letters) {
        return Bases.encode(letters.getBytes(StandardCharsets.US_ASCII));
    }

    /** Writes a mate's letters and quality letters. Mate 0 reads the molecule's own strand. The seven bytes after either are overwritten too. */
    void read(
            byte[] molecule, int bases, int mate, SplittableRandom random, byte[] out, int lettersAt, int qualitiesAt) {
        fillTemplate(molecule, bases, mate, random);
        boolean anyUnknown = writeGood(random, out, lettersAt, qualitiesAt);
        for (int cycle = jump(goodErrorJump, random); cycle < length; cycle += 1 + jump(goodErrorJump, random)) {
            if (random.nextDouble() * goodErrorBound < errorChances[out[qualitiesAt + cycle]]) {
                out[lettersAt + cycle] = miscall(cycle, random);
            }
        }
        factor = (float) profile.readFactor(mate, random.nextGaussian());
        writePoor(random, out, lettersAt, qualitiesAt);
        for (int cycle = 0; anyUnknown && cycle < length; cycle++) {
            if (template[cycle] == Bases.N) {
                out[lettersAt + cycle] = 'N';
                out[qualitiesAt + cycle] = PHRED_OFFSET + 2;
            }
        }
    }

    /** Works on eight cycles at a time, and returns whether the template has an N. */
    private boolean writeGood(SplittableRandom random, byte[] out, int lettersAt, int qualitiesAt) {
        long allCodes = 0;
        for (int cycle = 0; cycle < length; cycle += Long.BYTES) {
            long codes = (long) EIGHT_BYTES.get(template, cycle);
            long low = codes & EACH_BYTE;
            long high = codes >>> 1 & EACH_BYTE;
            long letters =
                    'A' * EACH_BYTE + ('C' - 'A') * low + ('G' - 'A') * high + ('T' + 'A' - 'C' - 'G') * (low & high);
            EIGHT_BYTES.set(out, lettersAt + cycle, letters);
            allCodes |= codes;
        }
        for (int cycle = 0; cycle < length; cycle += Long.BYTES) {
            int choices = random.nextInt();
            long qualities = goodQualityPairs[choices & 0xff]
                    | goodQualityPairs[choices >>> 8 & 0xff] << 16
                    | goodQualityPairs[choices >>> 16 & 0xff] << 32
                    | goodQualityPairs[choices >>> 24] << 48;
            EIGHT_BYTES.set(out, qualitiesAt + cycle, qualities - (long) EIGHT_BYTES.get(declines, cycle));
        }
        return (allCodes & Bases.N * EACH_BYTE) != 0;
    }

    private void writePoor(SplittableRandom random, byte[] out, int lettersAt, int qualitiesAt) {
        Arrays.fill(poor, false);
        float bound = Math.min(MAX_POOR_CHANCE, greatestPoorChance * factor);
        double scale = jumpScale(bound);
        for (int cycle = jump(scale, random); cycle < length; cycle += 1 + jump(scale, random)) {
            if (random.nextFloat() * bound < poorChances[cycle] * factor) {
                writePoorRun(cycle, random, out, lettersAt, qualitiesAt);
            }
        }
        for (int from = 0; from + GGC_BASES < length; from += Long.BYTES) {
            long differences = ((long) EIGHT_BYTES.get(template, from) ^ G * EACH_BYTE)
                    | ((long) EIGHT_BYTES.get(template, from + 1) ^ G * EACH_BYTE)
                    | ((long) EIGHT_BYTES.get(template, from + 2) ^ C * EACH_BYTE);
            for (long starts = ~(differences + 0x7f * EACH_BYTE) & EACH_BYTE << 7; starts != 0; starts &= starts - 1) {
                int cycle = from + Long.numberOfTrailingZeros(starts) / Byte.SIZE + GGC_BASES;
                if (cycle < length && turnsPoor(cycle, AFTER_GGC, random)) {
                    writePoorRun(cycle, random, out, lettersAt, qualitiesAt);
                }
            }
        }
    }

    /** A second chance, which with the first one that every cycle has comes to {@code times} as much. */
    private boolean turnsPoor(int cycle, float times, SplittableRandom random) {
        float first = Math.min(MAX_POOR_CHANCE, poorChances[cycle] * factor);
        return random.nextFloat() * (1 - first) < Math.min(MAX_POOR_CHANCE, first * times) - first;
    }

    private void writePoorRun(int from, SplittableRandom random, byte[] out, int lettersAt, int qualitiesAt) {
        for (int cycle = from; !poor[cycle]; cycle++) {
            poor[cycle] = true;
            char quality = profile.poorQualities.charAt(random.nextInt(profile.poorQualities.length()));
            out[qualitiesAt + cycle] = (byte) quality;
            out[lettersAt + cycle] = random.nextDouble() < errorChances[quality]
                    ? miscall(cycle, random)
                    : Bases.letter(template[cycle]);
            if (cycle + 1 == length || followsGgc(cycle + 1) || !turnsPoor(cycle + 1, AFTER_POOR, random)) {
                return;
            }
        }
    }

    private boolean followsGgc(int cycle) {
        return cycle >= GGC_BASES
                && ((template[cycle - 3] ^ G) | (template[cycle - 2] ^ G) | (template[cycle - 1] ^ C)) == 0;
    }

    /** Half of the miscalls are the base that shares a laser: A for C, G for T. */
    private byte miscall(int cycle, SplittableRandom random) {
        return Bases.letter((template[cycle] ^ Math.max(1, random.nextInt(4))) & 3);
    }

    /** What turns an exponential draw into the cycles that pass before an event of this chance. */
    private static double jumpScale(double chance) {
        return 1 / Math.abs(Math.log(1 - chance));
    }

    private int jump(double scale, SplittableRandom random) {
        return (int) Math.min(length, scale * random.nextExponential());
    }

    private void fillTemplate(byte[] molecule, int bases, int mate, SplittableRandom random) {
        int own = Math.min(bases, length + 1);
        System.arraycopy(molecule, mate == 0 ? 0 : bases - own, template, 0, own);
        if (mate == 1) {
            Bases.reverseComplement(template, 0, own);
        }
        for (int cycle = own; cycle <= length; cycle++) {
            byte[] adapter = ADAPTERS[mate];
            template[cycle] = cycle - own < adapter.length
                    ? adapter[cycle - own]
                    : profile.isTwoColour() ? G : (byte) random.nextInt(Bases.N);
        }
        if (random.nextDouble() < INDELS_PER_BASE * length) {
            int at = random.nextInt(length);
            int skipped = random.nextInt(2);
            System.arraycopy(template, at + skipped, template, at + 1 - skipped, length - at);
        }
        if (random.nextDouble() < sequencing.artefacts().polyG()) {
            Arrays.fill(template, random.nextInt(length), length, G);
        }
    }
}
