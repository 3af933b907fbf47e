package weft.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import weft.run.Run;
import weft.simulate.GenomeFolder;
import weft.train.TrainingCommunities;

/** The options that choose the simulated communities to train on. */
final class CommunityOptions {
    @Option(names = "--genomes", required = true, paramLabel = "DIR", description = "A FASTA file for each genome.")
    private Path genomes;

    @Option(
            names = "--report",
            paramLabel = "FILE",
            description =
                    "Train for one sample: simulate the species and abundances of its Kraken 2 or Bracken report.")
    private @Nullable Path report;

    @Option(
            names = "--communities",
            paramLabel = "N",
            description = "Communities to train on. A quarter as many validate.")
    private int count = 8;

    @Option(names = "--community-size", paramLabel = "MBP", description = "Genome bases in each, in millions.")
    private double megabases = 12;

    TrainingCommunities communities(Run run, long seed) {
        Limits.require("--communities", count, 0, 100_000);
        Limits.require("--community-size", megabases, 0.001, 100_000);
        return new TrainingCommunities(run, new GenomeFolder(genomes), report, count, (long) (megabases * 1e6), seed);
    }
}
