package weft.run;

/**
 * What a run's results are called.
 *
 * @param sample their name in reports
 * @param filePrefix what stands before each output's name, but for the summary's and the log's
 * @param gzip whether FASTA and GFA outputs are compressed, as BGZF, which gzip reads and samtools indexes
 */
public record Naming(String sample, String filePrefix, boolean gzip) {
    public String fileName(String output) {
        return filePrefix + output + (compresses(output) ? ".gz" : "");
    }

    boolean compresses(String output) {
        return gzip && (output.endsWith(".fa") || output.endsWith(".gfa"));
    }
}
