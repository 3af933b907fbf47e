package weft.simulate;

/**
 * What library preparation, growth and the instrument add to ideal reads.
 *
 * @param duplicates the share of pairs that repeat an earlier molecule, with errors of their own
 * @param chimeras the share of molecules that are two unrelated pieces ligated
 * @param foldBacks the share of molecules that turn round onto the other strand nearby, as amplification makes them
 * @param waves the log deviation of a depth that wanders along the genome: 0.1 is ordinary, 1 an amplified library
 * @param gcBias a molecule is kept with odds of exp(-gcBias * ((GC - 0.5) / 0.2)^2), within its genome
 * @param slope the largest ratio of depth at the origin to depth at the terminus; each genome's is drawn from 1 to this
 * @param shortInserts the share of molecules that are shorter than a read, which then runs on into the adapter
 * @param polyG the share of reads whose signal dies, which a two-colour instrument calls as confident Gs
 */
public record Artefacts(
        double duplicates,
        double chimeras,
        double foldBacks,
        double waves,
        double gcBias,
        double slope,
        double shortInserts,
        double polyG) {
    public static final Artefacts NONE = new Artefacts(0, 0, 0, 0, 0, 1, 0, 0);
    public static final Artefacts TYPICAL = new Artefacts(0.05, 0.005, 0.002, 0.15, 0.5, 2, 0.03, 0.005);
}
