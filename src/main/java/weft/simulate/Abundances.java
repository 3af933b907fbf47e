package weft.simulate;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.random.RandomGenerator;

/** Draws and scales the members' depths. */
public final class Abundances {
    private static final MathContext DIGITS = new MathContext(6);
    /** A derived strain's depth lies within about this log factor of its source's. */
    private static final double STRAIN_SIGMA = 0.8;

    private Abundances() {}

    /** Relative depths whose natural logarithms have the deviation {@code sigma}. */
    public static List<Member> logNormal(List<String> genomes, double sigma, RandomGenerator random) {
        return genomes.stream()
                .map(name -> Member.of(name, rounded(Math.exp(sigma * random.nextGaussian()))))
                .toList();
    }

    /** A random choice, in alphabetical order. */
    public static List<String> choose(List<String> genomes, int count, RandomGenerator random) {
        List<String> shuffled = new ArrayList<>(genomes);
        Collections.shuffle(shuffled, random);
        return shuffled.stream().limit(count).sorted().toList();
    }

    /** Adds derived strains, one to each member in a random order, and then a second, and so on. */
    public static List<Member> withStrains(
            List<Member> members, int strains, double divergence, RandomGenerator random) {
        List<Member> sources = new ArrayList<>(members);
        Collections.shuffle(sources, random);
        List<Member> all = new ArrayList<>(members);
        for (int i = 0; i < strains; i++) {
            Member source = sources.get(i % sources.size());
            double depth = rounded(source.depth() * Math.exp(STRAIN_SIGMA * random.nextGaussian()));
            all.add(new Member(freeStrainName(source, all), depth, source.source(), divergence));
        }
        return all;
    }

    private static String freeStrainName(Member source, List<Member> members) {
        for (int number = 1; ; number++) {
            String name = source.source() + "_strain" + number;
            if (members.stream().noneMatch(member -> member.name().equals(name))) {
                return name;
            }
        }
    }

    /** Scales the depths so that their mean over all genome bases is {@code depth}. */
    public static List<Member> atMeanDepth(List<Member> members, GenomeFolder genomes, double depth) {
        long length = members.stream()
                .mapToLong(member -> genomes.length(member.source()))
                .sum();
        return atBases(members, genomes, depth * length);
    }

    /** Scales the depths so that they take so many sequenced bases. */
    public static List<Member> atBases(List<Member> members, GenomeFolder genomes, double bases) {
        double factor = bases / bases(members, genomes);
        return members.stream()
                .map(member -> member.withDepth(rounded(member.depth() * factor)))
                .toList();
    }

    /** The sequenced bases that the members take, if strains are as long as their sources. */
    public static double bases(List<Member> members, GenomeFolder genomes) {
        return members.stream()
                .mapToDouble(member -> member.depth() * genomes.length(member.source()))
                .sum();
    }

    private static double rounded(double depth) {
        return new BigDecimal(depth, DIGITS).doubleValue();
    }
}
