package weft.simulate;

/**
 * How an instrument's qualities behave. A base is good or poor, and draws its quality from that state's list. The
 * chance of a poor base grows with the square of the position, and is scaled for each read by a log-normal factor, so
 * that a few reads hold most errors. The figures follow the qualities in public runs of these instruments.
 */
public enum Profile {
    /** HiSeq 2500: unbinned qualities, about 0.2% errors. */
    HISEQ(150, new Poor(0.012, 0.012, 0.05, 1.3, 0.8), 4, "IIIJJJHG", "#+-/02468:<>"),
    /** HiSeq X and 4000: seven bins, and a second mate with twice the errors of the first. */
    HISEQX(150, new Poor(0.012, 0.012, 0.14, 2, 1), 0, "JJJJJJJJJJJJFFFA", ")---7<"),
    /** NovaSeq: two colours and three bins. */
    NOVASEQ(150, new Poor(0.025, 0.025, 0.07, 1.5, 1), 0, "F", ",::"),
    /** NextSeq 500: two colours, over 1% errors, and qualities that hide some of them. */
    NEXTSEQ(150, new Poor(0.08, 0.08, 0.25, 1.4, 0.8), 0, "EEEEEEAA", "///6<"),
    /** MiSeq: long reads with poor tails, above all in the second mate. */
    MISEQ(250, new Poor(0.008, 0.008, 0.26, 2, 0.8), 5, "GGGGGGFE", "())*+,-./025"),
    /** A MiSeq run whose first cycles went badly, for all reads alike. */
    NOISY(250, new Poor(0.28, 0.02, 0.06, 1.6, 0.3), 2, "GGGGGGFC", "##(+,,/25:");

    /**
     * The chance of a poor base in an average first mate.
     *
     * @param early in the first {@link #EARLY_SHARE} of the cycles
     * @param secondMate the factor for the second mate
     * @param sigma the log deviation of the reads' factors
     */
    record Poor(double early, double start, double end, double secondMate, double sigma) {}

    private static final double EARLY_SHARE = 0.12;

    private final int readLength;
    private final Poor poor;
    /** How far good qualities sink from the first cycle to the last. */
    final int decline;
    /** Equally likely qualities, as FASTQ writes them. */
    final String goodQualities;

    final String poorQualities;

    Profile(int readLength, Poor poor, int decline, String goodQualities, String poorQualities) {
        this.readLength = readLength;
        this.poor = poor;
        this.decline = decline;
        this.goodQualities = goodQualities;
        this.poorQualities = poorQualities;
    }

    public int readLength() {
        return readLength;
    }

    /** For an average first mate, at a share of the way along it. */
    double poorChance(double along) {
        return along < EARLY_SHARE && poor.early() > poor.start()
                ? poor.early()
                : poor.start() + (poor.end() - poor.start()) * along * along;
    }

    /** A read's factor on {@link #poorChance}, from a standard normal draw. */
    double readFactor(int mate, double normal) {
        return (mate == 0 ? 1 : poor.secondMate()) * Math.exp(poor.sigma() * (normal - poor.sigma() / 2));
    }

    /** On two-colour instruments, no signal means G. */
    boolean isTwoColour() {
        return this == NOVASEQ || this == NEXTSEQ;
    }

    /** The chance that a base of a quality is wrong. */
    double errorChance(int quality) {
        double stated = Math.pow(10, -quality / 10.0);
        return this == NEXTSEQ ? 1.5 * stated + 0.003 : stated;
    }
}
