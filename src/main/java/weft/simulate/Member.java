package weft.simulate;

/**
 * A genome of a community.
 *
 * @param depth its mean depth in sequenced bases
 * @param source the genome of the folder that it is, or that it is derived from
 * @param divergence for a derived strain, the share of bases that are substituted; otherwise 0
 */
public record Member(String name, double depth, String source, double divergence) {
    /** Beyond this, a derived genome is no strain of its source. */
    public static final double MAX_DIVERGENCE = 0.2;

    public static Member of(String name, double depth) {
        return new Member(name, depth, name, 0);
    }

    public Member withDepth(double newDepth) {
        return new Member(name, newDepth, source, divergence);
    }
}
