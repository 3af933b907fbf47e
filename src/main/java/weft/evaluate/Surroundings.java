package weft.evaluate;

import java.util.List;
import java.util.stream.IntStream;

/** The evidence around a position, bin by bin, for plots. Counts are in reads, and pairs count once. */
public final class Surroundings {
    public record Bin(int middle, float depth, float spanningPairs, float clips, float strayMates, boolean repeated) {}

    private static final int RADIUS_BINS = 100;

    private final Tracks tracks;

    public Surroundings(Evidence evidence) {
        tracks = new Tracks(evidence);
    }

    /** The bins within 1,600 bases of a position. */
    public List<Bin> around(int contig, int position) {
        int site = position / Tracks.BIN_BASES;
        tracks.load(contig, site, site);
        return IntStream.range(site - RADIUS_BINS, site + RADIUS_BINS)
                .filter(bin -> tracks.binsWithin(bin, bin + 1) > 0)
                .mapToObj(bin -> new Bin(
                        bin * Tracks.BIN_BASES + Tracks.BIN_BASES / 2,
                        tracks.depth(bin, bin + 1),
                        tracks.sum(Channel.SPANNING_PAIRS, bin, bin + 1) / 2,
                        tracks.sum(Channel.CLIPS_LEFT, bin, bin + 1) + tracks.sum(Channel.CLIPS_RIGHT, bin, bin + 1),
                        tracks.strays(bin, bin + 1),
                        tracks.sum(Channel.REPEATS, bin, bin + 1) > 0))
                .toList();
    }
}
