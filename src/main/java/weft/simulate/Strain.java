package weft.simulate;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import org.apache.commons.lang3.ArrayUtils;
import weft.seq.Bases;

/**
 * Derives a strain from a genome. Substitutions and short indels come in patches, as recombination leaves them. A few
 * mobile elements spread, islands are lost and gained, and stretches are inverted or moved. Larger events grow with
 * the square root of the divergence, since even close strains have some.
 */
final class Strain {
    private static final int PATCH_BASES = 4000;
    private static final double INDELS_PER_SUBSTITUTION = 0.06;
    private static final double TRANSITION_SHARE = 0.67;
    private static final int ELEMENT_FAMILIES = 3;
    /** The rates below are events in a million bases at this divergence. */
    private static final double TYPICAL_DIVERGENCE = 0.01;

    private static final double ELEMENT_RATE = 5;
    private static final double ISLAND_RATE = 3;
    private static final double REARRANGEMENT_RATE = 1;
    /** No event takes more than this share of a replicon. */
    private static final int MAX_EVENT_DIVISOR = 10;

    private final double divergence;
    private final RandomGenerator random;
    private final byte[][] elements = new byte[ELEMENT_FAMILIES][];

    private Strain(byte[] chromosome, double divergence, RandomGenerator random) {
        this.divergence = divergence;
        this.random = random;
        Arrays.setAll(elements, _ -> stretch(chromosome, 700, 2500).of(chromosome));
    }

    static List<byte[]> derive(List<byte[]> replicons, double divergence, RandomGenerator random) {
        byte[] longest = replicons.stream()
                .max(Comparator.comparingInt(codes -> codes.length))
                .orElseThrow();
        Strain strain = new Strain(longest, divergence, random);
        return replicons.stream()
                .map(codes -> strain.rearrange(strain.mutate(codes)))
                .toList();
    }

    private byte[] mutate(byte[] source) {
        ByteArrayOutputStream mutant = new ByteArrayOutputStream(source.length);
        double rate = 0;
        for (int i = 0; i < source.length; i++) {
            if (i % PATCH_BASES == 0) {
                rate = divergence * (random.nextExponential() + random.nextExponential()) / 2;
            }
            double draw = random.nextDouble();
            if (source[i] == Bases.N || draw >= rate * (1 + INDELS_PER_SUBSTITUTION)) {
                mutant.write(source[i]);
            } else if (draw < rate) {
                // With A, C, G, T as 0 to 3, a transition flips the high bit.
                int change = random.nextDouble() < TRANSITION_SHARE ? 2 : random.nextBoolean() ? 1 : 3;
                mutant.write(source[i] ^ change);
            } else {
                int length = 1 + (int) (2.5 * random.nextExponential());
                if (random.nextBoolean() && i > 0) {
                    i += length - 1;
                } else {
                    random.ints(length, 0, Bases.N).forEach(mutant::write);
                    mutant.write(source[i]);
                }
            }
        }
        return mutant.toByteArray();
    }

    private byte[] rearrange(byte[] mutant) {
        byte[] codes = mutant;
        for (int i = events(ISLAND_RATE, mutant.length); i > 0; i--) {
            // Read backwards but not complemented, a stretch keeps its base composition and matches nothing.
            byte[] gained = stretch(codes, 1500, 40_000).of(codes);
            ArrayUtils.reverse(gained);
            codes = insert(codes, gained);
        }
        for (int i = events(ISLAND_RATE, mutant.length); i > 0; i--) {
            codes = stretch(codes, 1500, 40_000).removedFrom(codes);
        }
        for (int i = events(REARRANGEMENT_RATE, mutant.length); i > 0; i--) {
            Stretch stretch = stretch(codes, 3000, 300_000);
            if (random.nextBoolean()) {
                Bases.reverseComplement(codes, stretch.from, stretch.to);
            } else {
                codes = insert(stretch.removedFrom(codes), stretch.of(codes));
            }
        }
        for (int i = events(ELEMENT_RATE, mutant.length); i > 0; i--) {
            codes = insert(codes, elements[random.nextInt(elements.length)].clone());
        }
        return codes;
    }

    /** A Poisson count. */
    private int events(double rate, int bases) {
        double expected = rate * bases / 1e6 * Math.sqrt(divergence / TYPICAL_DIVERGENCE);
        int count = 0;
        for (double time = random.nextExponential(); time < expected; time += random.nextExponential()) {
            count++;
        }
        return count;
    }

    /** Anywhere, and of a log-uniform length. */
    private Stretch stretch(byte[] codes, int least, int most) {
        double drawn = Math.exp(random.nextDouble(Math.log(least), Math.log(most)));
        int length = Math.min((int) drawn, codes.length / MAX_EVENT_DIVISOR);
        int from = random.nextInt(codes.length - length + 1);
        return new Stretch(from, from + length);
    }

    private byte[] insert(byte[] codes, byte[] part) {
        if (random.nextBoolean()) {
            Bases.reverseComplement(part, 0, part.length);
        }
        return ArrayUtils.insert(random.nextInt(codes.length + 1), codes, part);
    }

    private record Stretch(int from, int to) {
        byte[] of(byte[] codes) {
            return Arrays.copyOfRange(codes, from, to);
        }

        byte[] removedFrom(byte[] codes) {
            return ArrayUtils.addAll(Arrays.copyOf(codes, from), Arrays.copyOfRange(codes, to, codes.length));
        }
    }
}
