package weft.simulate;

/**
 * A paired library and how it is read.
 *
 * @param insert the mean length of a molecule, from the first base of one mate to the first of the other
 * @param errorScale multiplies the profile's share of poor bases
 */
public record Sequencing(
        Profile profile, int readLength, int insert, int insertDeviation, double errorScale, Artefacts artefacts) {
    public static final int MIN_READ_BASES = 30;
    public static final int MAX_READ_BASES = 600;
    /** No molecule is longer. */
    public static final int MAX_INSERT = 20_000;
}
