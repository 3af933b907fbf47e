package weft.evaluate;

import java.util.SequencedMap;

/**
 * Why a stretch of a contig scored as it did. All attributions add up to {@code score - referenceScore}.
 *
 * @param tracks for each feature that has positions, its attribution at each base of {@code [start, end)}
 * @param others the attribution of each feature that has none
 */
record Explanation(
        int contig,
        int start,
        int end,
        double score,
        double referenceScore,
        SequencedMap<String, float[]> tracks,
        SequencedMap<String, Double> others) {
    /** The references that each explanation is averaged over, as in the DeepMAsED paper. */
    static final int REFERENCES = 10;
}
