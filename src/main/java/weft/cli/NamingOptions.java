package weft.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import weft.run.Naming;
import weft.run.UsageException;

/** The options by which a pipeline tells one sample's results from another's. */
final class NamingOptions {
    @Option(names = "--out-prefix", paramLabel = "NAME", description = "Names the outputs NAME.contigs.fa and so on.")
    private @Nullable String prefix;

    @Option(
            names = "--sample",
            paramLabel = "NAME",
            description = "The sample's name in reports. Default: --out-prefix, or the output folder's name.")
    private @Nullable String sample;

    @Option(names = "--gzip", description = "Compresses the FASTA and GFA outputs (BGZF).")
    private boolean gzip;

    Naming naming(Path folder) {
        if (prefix == null) {
            return new Naming(sample != null ? sample : nameOf(folder), "", gzip);
        }
        if (prefix.isEmpty() || prefix.contains("/")) {
            throw new UsageException(
                    "--out-prefix must be the start of a file's name, without a folder: use -o for that");
        }
        return new Naming(sample != null ? sample : prefix, prefix + ".", gzip);
    }

    private static String nameOf(Path folder) {
        return String.valueOf(folder.toAbsolutePath().normalize().getFileName());
    }
}
