package weft.train;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.run.Run;
import weft.run.Stage;
import weft.run.Units;
import weft.simulate.Abundances;
import weft.simulate.Artefacts;
import weft.simulate.GenomeFolder;
import weft.simulate.Member;
import weft.simulate.Profile;
import weft.simulate.Sequencing;
import weft.simulate.Simulation;
import weft.simulate.TaxonReport;

/**
 * Draws the seeded communities that models learn from: of several kinds, each with a library of its own, and with no
 * clade on both the training and the held-out side. Given a sample's report, every community is that sample's.
 */
public final class TrainingCommunities {
    /** A kind of community. {@code size} scales the genome bases, and depths are log-normal around the median. */
    public enum Kind {
        /** Distinct and sister species. */
        SPECIES(1, 7, 0.9, 0),
        /** Groups of close relatives, real and derived. */
        STRAINS(1, 8, 0.7, 0.6),
        /** The same, too shallow to be told apart. */
        THIN_STRAINS(1.3, 2.8, 0.6, 0.6),
        /** Many genomes, most of them too shallow to assemble whole. */
        SPARSE(2.5, 1.5, 1.3, 0.05),
        /** A few genomes, deep enough for errors to recur. */
        DEEP(0.12, 50, 0.8, 0.7),
        /** A few phages or plasmids, deeper still. */
        VIRAL(0.02, 120, 0.9, 0.6);

        private final double size;
        private final double medianDepth;
        private final double sigma;
        /** The chance that a genome without a strain in the folder is given a derived one. */
        private final double derivedChance;

        Kind(double size, double medianDepth, double sigma, double derivedChance) {
            this.size = size;
            this.medianDepth = medianDepth;
            this.sigma = sigma;
            this.derivedChance = derivedChance;
        }

        private boolean groupsStrains() {
            return this == STRAINS || this == THIN_STRAINS;
        }
    }

    /** A community to simulate. Its name is unique among those of one seed. */
    public record Draw(String name, Kind kind, boolean heldOut, Simulation simulation) {}

    /** Deep communities cost the most and teach the least, so they come round least often. */
    private static final List<Kind> ROTATION = List.of(
            Kind.STRAINS,
            Kind.SPECIES,
            Kind.SPARSE,
            Kind.STRAINS,
            Kind.SPECIES,
            Kind.DEEP,
            Kind.THIN_STRAINS,
            Kind.SPARSE,
            Kind.SPECIES,
            Kind.THIN_STRAINS);

    private static final List<Profile> PROFILES = List.of(
            Profile.HISEQ,
            Profile.HISEQ,
            Profile.HISEQ,
            Profile.HISEQX,
            Profile.HISEQX,
            Profile.NOVASEQ,
            Profile.NOVASEQ,
            Profile.NEXTSEQ,
            Profile.MISEQ,
            Profile.NOISY);
    private static final int TRAINING_PER_HELD_OUT = 4;
    /** Closer genomes are all but the same, and no reads could tell a contig's strain. */
    private static final double MIN_DISTANCE = 0.001;
    /** No community's mean depth exceeds its kind's median by more, which bounds its cost. */
    private static final double MAX_MEAN_OVER_MEDIAN = 2;

    /** The worst seen in libraries from cDNA or whole-genome amplification. */
    private static final double AMPLIFIED_FOLD_BACKS = 0.03;

    private static final double AMPLIFIED_WAVES = 1;
    private static final double AMPLIFIED_CHIMERAS = 0.3;

    /** Tagmentation makes short fragments, whose lengths spread by up to this share of their mean. */
    private static final double TAGMENTED_SPREAD = 0.5;

    /** A community may exceed its size by this factor to keep a group of relatives together. */
    private static final double SIZE_SLACK = 1.25;

    private static final double SAMPLE_MEAN_DEPTH = 20;
    /** How far a community's log abundances stray from the report's. */
    private static final double SAMPLE_SIGMA = 0.3;

    private final GenomeFolder folder;
    private final GenomePool pool;
    private final List<Member> sample;
    private final int count;
    private final long bases;
    private final long seed;

    /**
     * @param report a Kraken 2 or Bracken report, or null
     * @param count the training communities
     * @param bases about how many genome bases each has
     */
    public TrainingCommunities(Run run, GenomeFolder folder, @Nullable Path report, int count, long bases, long seed) {
        this.folder = folder;
        this.count = count;
        this.bases = bases;
        this.seed = seed;
        try (Stage _ = run.stage("comparing " + folder.names().size() + " genomes")) {
            pool = new GenomePool(folder, run.workers());
            sample = report == null ? List.of() : TaxonReport.read(report, folder, run::log);
        }
        run.log(
                holdsOut()
                        ? Units.format(
                                "%d genomes to train on, %d held out",
                                pool.training().size(), pool.heldOut().size())
                        : "no clade is held out: validation uses other reads of the same genomes, and will look too good");
    }

    private boolean holdsOut() {
        return sample.isEmpty() && pool.holdsOut();
    }

    public List<Draw> training() {
        return draws(false, count);
    }

    /** Half as many again of {@link Kind#VIRAL}, if the folder has genomes that small. They cost little. */
    public List<Draw> viral() {
        boolean any = sample.isEmpty()
                && pool.training().stream().anyMatch(name -> folder.length(name) <= Kind.VIRAL.size * bases / 2);
        return IntStream.range(count, any ? count + count / 2 : count)
                .mapToObj(index -> draw(Kind.VIRAL, false, index))
                .toList();
    }

    public List<Draw> heldOut() {
        return draws(true, Math.ceilDiv(count, TRAINING_PER_HELD_OUT));
    }

    private List<Draw> draws(boolean heldOut, int howMany) {
        return IntStream.range(0, howMany)
                .mapToObj(index -> draw(ROTATION.get(index % ROTATION.size()), heldOut, index))
                .toList();
    }

    /** The data's description for a model's card. */
    public Map<String, Object> provenance() {
        return provenance(List.of());
    }

    /** The same where training also sees some genomes in other ways, so that they are not held out. */
    Map<String, Object> provenance(List<String> alsoSeen) {
        Map<String, Object> data = new LinkedHashMap<>();
        data.put(
                "training_genomes",
                sample.isEmpty()
                        ? pool.training()
                        : sample.stream().map(Member::name).toList());
        data.put(
                "held_out_genomes",
                holdsOut()
                        ? pool.heldOut().stream()
                                .filter(name -> !alsoSeen.contains(name))
                                .toList()
                        : List.of());
        return data;
    }

    /** Community number {@code index} of a side, as one of this kind. */
    public Draw draw(Kind kind, boolean heldOut, int index) {
        SplittableRandom random = new SplittableRandom((seed << Integer.SIZE) + 2L * index + (heldOut ? 1 : 0)).split();
        List<Member> members = sample.isEmpty()
                ? members(kind, heldOut ? pool.heldOut() : pool.training(), random)
                : sampleMembers(random);
        String name = (heldOut ? "held-out-" : "training-") + (index + 1) + "-"
                + (sample.isEmpty() ? kind.name().toLowerCase(Locale.ROOT) : "sample");
        return new Draw(
                name, kind, heldOut, new Simulation(folder, members, library(index, random), random.nextLong()));
    }

    private List<Member> sampleMembers(SplittableRandom random) {
        List<Member> varied = sample.stream()
                .map(member -> member.withDepth(member.depth() * Math.exp(SAMPLE_SIGMA * random.nextGaussian())))
                .toList();
        return Abundances.atMeanDepth(varied, folder, SAMPLE_MEAN_DEPTH);
    }

    private List<Member> members(Kind kind, List<String> side, SplittableRandom random) {
        List<String> left = new ArrayList<>(side);
        Collections.shuffle(left, random);
        long size = (long) (kind.size * bases);
        // Genomes that would fill a community alone go last, where they are used only for want of others.
        left.sort(Comparator.comparing(name -> folder.length(name) > size / 2));
        List<Member> members = new ArrayList<>();
        while (!left.isEmpty() && (members.isEmpty() || length(members) < size)) {
            List<String> group = group(kind, left, (long) (SIZE_SLACK * size) - length(members), random);
            List<Member> drawn = Abundances.logNormal(group, kind.sigma, random);
            boolean hasStrains = kind.groupsStrains() && group.size() > 1;
            if (random.nextDouble() < kind.derivedChance / (hasStrains ? 3 : 1)) {
                double divergence = Math.exp(random.nextDouble(Math.log(0.002), Math.log(0.04)));
                drawn = Abundances.withStrains(drawn, 1, divergence, random);
            }
            drawn.forEach(member -> members.add(member.withDepth(member.depth() * kind.medianDepth)));
        }
        double meanDepth = Abundances.bases(members, folder) / length(members);
        return Abundances.atMeanDepth(members, folder, Math.min(meanDepth, MAX_MEAN_OVER_MEDIAN * kind.medianDepth));
    }

    /** Takes the next genome from {@code left} with the relatives that the kind asks for, and drops their species. */
    private List<String> group(Kind kind, List<String> left, long room, SplittableRandom random) {
        String first = left.removeFirst();
        double least = kind.groupsStrains() ? MIN_DISTANCE : GenomePool.SPECIES_DISTANCE;
        double most = kind.groupsStrains() ? 1.5 * GenomePool.SPECIES_DISTANCE : GenomePool.CLADE_DISTANCE;
        int size = kind.groupsStrains() ? random.nextInt(2, 4) : random.nextInt(1, 3);
        List<String> group = new ArrayList<>(List.of(first));
        for (String other : left) {
            if (group.size() < size
                    && (group.size() + 1) * folder.length(other) <= room
                    && pool.distance(first, other) <= most
                    && group.stream().allMatch(chosen -> pool.distance(chosen, other) >= least)) {
                group.add(other);
            }
        }
        // A sparse community is a random draw, so it may well hold strains.
        double apart = kind == Kind.SPARSE ? MIN_DISTANCE : GenomePool.SPECIES_DISTANCE;
        left.removeAll(group);
        left.removeIf(other -> group.stream().anyMatch(chosen -> pool.distance(chosen, other) < apart));
        return group;
    }

    private long length(List<Member> members) {
        return members.stream()
                .mapToLong(member -> folder.length(member.source()))
                .sum();
    }

    private static Sequencing library(int index, SplittableRandom random) {
        Profile profile = PROFILES.get(random.nextInt(PROFILES.size()));
        boolean shortened = profile.readLength() == 150 && random.nextInt(4) == 0;
        int readLength = shortened ? 25 * random.nextInt(3, 6) : profile.readLength();
        boolean tagmented = index % 3 > 0 && random.nextInt(3) == 0;
        int insert = (int) (readLength * (tagmented ? random.nextDouble(1.2, 2.5) : random.nextDouble(1.5, 3)));
        int deviation = (int)
                (insert * (tagmented ? random.nextDouble(0.25, TAGMENTED_SPREAD) : random.nextDouble(0.08, 0.25)));
        return new Sequencing(
                profile, readLength, insert, deviation, random.nextDouble(0.6, 1.5), artefacts(index, random));
    }

    /** In turn, libraries are ideal, ordinary (each artefact at up to twice its typical level), and amplified as well. */
    private static Artefacts artefacts(int index, SplittableRandom random) {
        if (index % 3 == 0) {
            return Artefacts.NONE;
        }
        boolean amplified = index % 3 == 2;
        Artefacts typical = Artefacts.TYPICAL;
        return new Artefacts(
                random.nextDouble(2 * typical.duplicates()),
                amplified
                        ? AMPLIFIED_CHIMERAS * Math.pow(random.nextDouble(), 2)
                        : random.nextDouble(2 * typical.chimeras()),
                random.nextDouble(amplified ? AMPLIFIED_FOLD_BACKS : 2 * typical.foldBacks()),
                amplified
                        ? random.nextDouble(2 * typical.waves(), AMPLIFIED_WAVES)
                        : random.nextDouble(2 * typical.waves()),
                random.nextDouble(2 * typical.gcBias()),
                random.nextDouble(1, 2 * typical.slope() - 1),
                random.nextDouble(2 * typical.shortInserts()),
                random.nextDouble(2 * typical.polyG()));
    }
}
