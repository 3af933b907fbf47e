package weft.cli;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import weft.simulate.Artefacts;
import weft.simulate.Profile;
import weft.simulate.Sequencing;

/** The options that describe a simulated library. */
final class SequencingOptions {
    @Option(
            names = "--profile",
            paramLabel = "NAME",
            description = "Qualities: hiseq, hiseqx, novaseq, nextseq, miseq or noisy.")
    private Profile profile = Profile.HISEQ;

    @Option(names = "--read-length", paramLabel = "N", description = "Default: 150, and 250 for miseq and noisy.")
    private @Nullable Integer readLength;

    @Option(names = "--insert", paramLabel = "N", description = "Mean fragment length. Default: two reads.")
    private @Nullable Integer insert;

    @Option(names = "--insert-sd", paramLabel = "N", description = "Its standard deviation. Default: a tenth of it.")
    private @Nullable Integer insertDeviation;

    @Option(names = "--error-scale", paramLabel = "X", description = "Multiplies the share of poor bases.")
    private double errorScale = 1;

    @Option(names = "--artefacts", description = "Turn on all the artefacts below, at the typical levels in brackets.")
    private boolean typical;

    @Option(names = "--duplicates", paramLabel = "SHARE", description = "Pairs that repeat a molecule [0.05].")
    private @Nullable Double duplicates;

    @Option(names = "--chimeras", paramLabel = "SHARE", description = "Molecules of two unrelated pieces [0.005].")
    private @Nullable Double chimeras;

    @Option(
            names = "--fold-backs",
            paramLabel = "SHARE",
            description = "Molecules that turn onto the other strand [0.002].")
    private @Nullable Double foldBacks;

    @Option(names = "--waves", paramLabel = "SD", description = "Log deviation of depth along a genome [0.15].")
    private @Nullable Double waves;

    @Option(names = "--gc-bias", paramLabel = "X", description = "Loss of molecules far from 50%% GC [0.5].")
    private @Nullable Double gcBias;

    @Option(names = "--slope", paramLabel = "RATIO", description = "Largest origin-to-terminus depth ratio [2].")
    private @Nullable Double slope;

    @Option(names = "--adapters", paramLabel = "SHARE", description = "Molecules shorter than a read [0.03].")
    private @Nullable Double shortInserts;

    @Option(names = "--poly-g", paramLabel = "SHARE", description = "Reads that end in a run of G [0.005].")
    private @Nullable Double polyG;

    Sequencing sequencing() {
        Limits.require("--read-length", readLength, Sequencing.MIN_READ_BASES, Sequencing.MAX_READ_BASES);
        Limits.require("--insert", insert, Sequencing.MIN_READ_BASES, Sequencing.MAX_INSERT / 2.0);
        Limits.require("--error-scale", errorScale, 0, 100);
        int length = requireNonNullElse(readLength, profile.readLength());
        int mean = requireNonNullElse(insert, 2 * length);
        Limits.require("--insert-sd", insertDeviation, 0, mean);
        return new Sequencing(
                profile, length, mean, requireNonNullElse(insertDeviation, mean / 10), errorScale, artefacts());
    }

    private Artefacts artefacts() {
        Limits.require("--duplicates", duplicates, 0, 0.9);
        Limits.require("--chimeras", chimeras, 0, 1);
        Limits.require("--fold-backs", foldBacks, 0, 1);
        Limits.require("--waves", waves, 0, 1.5);
        Limits.require("--gc-bias", gcBias, 0, 5);
        Limits.require("--slope", slope, 1, 20);
        Limits.require("--adapters", shortInserts, 0, 1);
        Limits.require("--poly-g", polyG, 0, 1);
        Artefacts base = typical ? Artefacts.TYPICAL : Artefacts.NONE;
        return new Artefacts(
                requireNonNullElse(duplicates, base.duplicates()),
                requireNonNullElse(chimeras, base.chimeras()),
                requireNonNullElse(foldBacks, base.foldBacks()),
                requireNonNullElse(waves, base.waves()),
                requireNonNullElse(gcBias, base.gcBias()),
                requireNonNullElse(slope, base.slope()),
                requireNonNullElse(shortInserts, base.shortInserts()),
                requireNonNullElse(polyG, base.polyG()));
    }
}
