package weft.assess;

import weft.assess.References.Replicon;

/**
 * Bases {@code [start, end)} of a contig, aligned to {@code [repliconStart, repliconEnd)} of a replicon.
 *
 * @param indels the number of gaps, whatever their lengths
 * @param identity matches over alignment columns
 */
public record Alignment(
        int start,
        int end,
        boolean reverse,
        Replicon replicon,
        int repliconStart,
        int repliconEnd,
        int mismatches,
        int indels,
        double identity) {

    public int length() {
        return end - start;
    }

    public int genome() {
        return replicon.genome();
    }

    /** By how many bases the way to {@code next} differs between contig and replicon, either way round the circle. */
    int displacement(Alignment next) {
        long onReplicon = reverse ? repliconStart - next.repliconEnd : next.repliconStart - repliconEnd;
        long difference = Math.abs(onReplicon - (next.start - end));
        return (int) Math.min(difference, Math.abs(difference - replicon.length()));
    }
}
