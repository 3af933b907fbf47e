package weft.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weft.run.Run;
import weft.run.UsageException;
import weft.simulate.Abundances;
import weft.simulate.CommunityTable;
import weft.simulate.GenomeFolder;
import weft.simulate.Member;
import weft.simulate.Sequencing;
import weft.simulate.Simulation;
import weft.simulate.TaxonReport;

@Command(name = "simulate", description = "Simulate a community's read pairs from known genomes.")
final class SimulateCommand implements Runnable {
    private static final double DEFAULT_DEPTH = 10;
    private static final double DEFAULT_SIGMA = 1;

    @Option(names = "--genomes", required = true, paramLabel = "DIR", description = "A FASTA file for each genome.")
    private Path genomeFolder;

    @Option(names = "--seed", paramLabel = "N", description = "The same seed gives the same bytes.")
    private long seed = 1;

    @Option(
            names = "--community",
            paramLabel = "TABLE",
            description = "Genomes and their depths. Default: log-normal abundances.")
    private @Nullable Path table;

    @Option(
            names = "--report",
            paramLabel = "FILE",
            description = "Take the species from a Kraken 2 or Bracken report.")
    private @Nullable Path report;

    @Option(
            names = "--count",
            paramLabel = "N",
            description = "Genomes to draw for log-normal abundances. Default: all.")
    private @Nullable Integer count;

    @Option(names = "--sigma", paramLabel = "S", description = "Deviation of the log abundances. Default: 1.")
    private @Nullable Double sigma;

    @Option(names = "--depth", paramLabel = "X", description = "Scale to this mean depth. Default: 10, or the table's.")
    private @Nullable Double depth;

    @Option(names = "--pairs", paramLabel = "N", description = "Scale to about so many read pairs.")
    private @Nullable Double pairs;

    @Option(names = "--strains", paramLabel = "N", description = "Strains to derive from the genomes and add.")
    private int strains;

    @Option(names = "--divergence", paramLabel = "SHARE", description = "Substituted bases of a derived strain.")
    private double divergence = 0.01;

    @Mixin
    private SequencingOptions library;

    @Mixin
    private RunOptions options;

    @Override
    public void run() {
        if (table != null && report != null) {
            throw new UsageException("give --community or --report, not both");
        }
        if ((table != null || report != null) && (count != null || sigma != null)) {
            throw new UsageException(
                    "--count and --sigma draw abundances, which --community and --report give already");
        }
        if (depth != null && pairs != null) {
            throw new UsageException("give --depth or --pairs, not both");
        }
        Limits.require("--count", count, 1, Integer.MAX_VALUE);
        Limits.require("--sigma", sigma, 0, 10);
        Limits.require("--depth", depth, 1e-6, 1e6);
        Limits.require("--pairs", pairs, 1, 1e11);
        Limits.require("--strains", strains, 0, 1000);
        Limits.require("--divergence", divergence, 1e-6, Member.MAX_DIVERGENCE);
        Sequencing sequencing = library.sequencing();
        options.execute(run -> {
            GenomeFolder genomes = new GenomeFolder(genomeFolder);
            RandomGenerator random = new SplittableRandom(seed);
            List<Member> members = Abundances.withStrains(members(genomes, random, run), strains, divergence, random);
            new Simulation(genomes, scaled(members, genomes, sequencing), sequencing, seed).write(run);
        });
    }

    private List<Member> members(GenomeFolder genomes, RandomGenerator random, Run run) {
        if (table != null) {
            return CommunityTable.read(table, genomes);
        }
        if (report != null) {
            return TaxonReport.read(report, genomes, run::log);
        }
        Limits.require("--count", count, 1, genomes.names().size());
        List<String> names = count == null ? genomes.names() : Abundances.choose(genomes.names(), count, random);
        return Abundances.logNormal(names, sigma == null ? DEFAULT_SIGMA : sigma, random);
    }

    private List<Member> scaled(List<Member> members, GenomeFolder genomes, Sequencing sequencing) {
        if (pairs != null) {
            return Abundances.atBases(members, genomes, 2.0 * pairs * sequencing.readLength());
        }
        return table != null && depth == null
                ? members
                : Abundances.atMeanDepth(members, genomes, depth == null ? DEFAULT_DEPTH : depth);
    }
}
