package weft.evaluate;

/**
 * A breakpoint that passed the cut-off.
 *
 * @param position the first base after the cut
 * @param evidence the signs that it shows, with commas between them
 * @param score the probability that the contig is wrongly joined here
 */
public record Call(int position, String evidence, float score) {}
