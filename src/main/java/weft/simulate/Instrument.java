package weft.simulate;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.SplittableRandom;
import weft.seq.Bases;

/**
 * Reads a molecule from one end. Each base draws its quality, and is then wrong with that quality's chance. Poor
 * bases come in runs, and more often after GGC, so that some errors recur at one place on one strand.
 */
final class Instrument {
    /** What each mate runs into at the end of a short molecule: Illumina's TruSeq adapters, with one pair of indexes. */
    private static final byte[][] ADAPTERS = {
        codes("AGATCGGAAGAGCACACGTCTGAACTCCAGTCACATTACTCGATCTCGTATGCCGTCTTCTGCTTGAAAAAAAA"),
        codes("AGATCGGAAGAGCGTCGTGTAGGGAAAGAGTGTAGGCTATAGTGTAGATCTCGGTGGTCGCCGTATCATTAAAAAAAA")
    };

    private static final byte G = 2;
    private static final int GGC = 0b10_10_01;
    private static final int PHRED_OFFSET = 33;
    private static final double INDELS_PER_BASE = 8e-6;
    private static final float AFTER_POOR = 2.5f;
    private static final float AFTER_GGC = 3;
    private static final float MAX_POOR_CHANCE = 0.85f;
    /** Each base takes one random word: 24 bits for its state, 24 for an error, 8 for the quality, 8 for the call. */
    private static final int CHANCE_BITS = 24;

    private static final int CHANCE_MASK = (1 << CHANCE_BITS) - 1;
    private static final int CHOICES = 256;

    private final Sequencing sequencing;
    private final Profile profile;
    private final int length;
    private final float[] poorChances;
    private final byte[] declines;
    /** The good qualities, then the poor ones. */
    private final byte[] qualities = new byte[2 * CHOICES];

    private final int[] errorChances = new int[Byte.MAX_VALUE];
    private final byte[] template;

    Instrument(Sequencing sequencing) {
        this.sequencing = sequencing;
        profile = sequencing.profile();
        length = sequencing.readLength();
        template = new byte[length + 1];
        poorChances = new float[length];
        declines = new byte[length];
        for (int cycle = 0; cycle < length; cycle++) {
            double along = (double) cycle / length;
            poorChances[cycle] = (float) (profile.poorChance(along) * sequencing.errorScale());
            declines[cycle] = (byte) Math.round(profile.decline * along);
        }
        for (int i = 0; i < CHOICES; i++) {
            qualities[i] = (byte) profile.goodQualities.charAt(i % profile.goodQualities.length());
            qualities[CHOICES + i] = (byte) profile.poorQualities.charAt(i % profile.poorQualities.length());
        }
        Arrays.setAll(errorChances, letter -> (int) (CHANCE_MASK * profile.errorChance(letter - PHRED_OFFSET)));
    }

    private static byte[] codes(String letters) {
        return Bases.encode(letters.getBytes(StandardCharsets.US_ASCII));
    }

    /** Writes a mate's letters and quality letters. Mate 0 reads the molecule's own strand. */
    void read(
            byte[] molecule, int bases, int mate, SplittableRandom random, byte[] out, int lettersAt, int qualitiesAt) {
        fillTemplate(molecule, bases, mate, random);
        float factor = (float) profile.readFactor(mate, random.nextGaussian());
        boolean poor = false;
        int context = 0;
        for (int cycle = 0; cycle < length; cycle++) {
            long bits = random.nextLong();
            float chance = poorChances[cycle] * factor * (context == GGC ? AFTER_GGC : poor ? AFTER_POOR : 1);
            poor = (bits & CHANCE_MASK) < Math.min(chance, MAX_POOR_CHANCE) * CHANCE_MASK;
            int choice = (int) (bits >>> 2 * CHANCE_BITS) & (CHOICES - 1);
            int quality = poor ? qualities[CHOICES + choice] : qualities[choice] - declines[cycle];
            int code = template[cycle];
            context = (context << 2 | (code & 3)) & 0b11_11_11;
            if (code == Bases.N) {
                quality = PHRED_OFFSET + 2;
            } else if ((bits >>> CHANCE_BITS & CHANCE_MASK) < errorChances[quality]) {
                // Half of the miscalls are the base that shares a laser: A for C, G for T.
                code ^= Math.max(1, (int) (bits >>> Long.SIZE - 2));
            }
            out[lettersAt + cycle] = Bases.letter(code);
            out[qualitiesAt + cycle] = (byte) quality;
        }
    }

    private void fillTemplate(byte[] molecule, int bases, int mate, SplittableRandom random) {
        int own = Math.min(bases, template.length);
        System.arraycopy(molecule, mate == 0 ? 0 : bases - own, template, 0, own);
        if (mate == 1) {
            Bases.reverseComplement(template, 0, own);
        }
        for (int cycle = own; cycle < template.length; cycle++) {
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
