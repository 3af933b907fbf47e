package weft.evaluate;

import static weft.evaluate.Channel.*;

import java.util.Arrays;

/**
 * Every {@link Channel} along a stretch of one contig, in bins. A read or fragment counts in the bins whose middle it
 * covers. Whether a pair fits is judged from its geometry and its library alone. One instance serves one thread.
 */
final class Tracks {
    /** Where a read's mate lies, by its library's standards. */
    private enum Pairing {
        SINGLE,
        FITTING,
        STRETCHED,
        STRAY
    }

    static final int BIN_BASES = 16;

    /** The most bins that are loaded at once, beside the context. */
    static final int STRETCH_BINS = 8192;

    /** How far on either side of a stretch the tracks are still known. */
    static final int CONTEXT_BINS = 768;

    private static final int READ_MARGIN = 20;
    private static final int WIDE_READ_MARGIN = 45;

    /** A piece that is out of place by no more than this is not an extensive misassembly. */
    static final int LOCAL_ERROR_BASES = 1000;

    static final int MAX_ROWS = STRETCH_BINS + 2 * CONTEXT_BINS + 2;

    private static final int DIVERGED_MISMATCHES = 3;

    private static final int WIDTH = Channel.COUNT;

    final Spans spans = new Spans();

    private final Evidence evidence;
    private final SpanTracks spanTracks;
    private final LibraryProfile[] libraries;
    private final int reachBases;
    private final Footprint cursor = new Footprint();

    /** Row {@code r} holds each channel's sum over the bins before {@code firstBin + r}, modulo 2^32. */
    private final int[] sums = new int[MAX_ROWS * WIDTH];

    private int contig;
    private long contigStart;
    private int contigLength;
    private int firstBin;
    private int bins;

    Tracks(Evidence evidence) {
        this.evidence = evidence;
        spanTracks = new SpanTracks(spans, this, evidence.mainLibrary());
        libraries = evidence.libraries().toArray(LibraryProfile[]::new);
        reachBases = LOCAL_ERROR_BASES
                + Footprint.MAX_LENGTH
                + evidence.widestLibrary().reach();
    }

    /** Loads the bins {@code [from, to)} of a contig, and their context. */
    void load(int loadedContig, int from, int to) {
        contig = loadedContig;
        contigStart = evidence.axis.start(contig);
        contigLength = evidence.contigs.length(contig);
        firstBin = Math.max(0, from - CONTEXT_BINS);
        bins = Math.min(binsIn(contigLength), to + CONTEXT_BINS) - firstBin;
        Arrays.fill(sums, 0, (bins + 2) * WIDTH, 0);
        int firstBase = Math.max(0, firstBin * BIN_BASES - reachBases);
        int endBase = (int) Math.min(contigLength, (long) (firstBin + bins) * BIN_BASES + reachBases);
        spans.clear();
        evidence.footprints.forEach(contigStart, firstBase, endBase, cursor, this::add);
        evidence.footprints.forEach(contigStart, firstBase, endBase, cursor, this::addSpans);
        spanTracks.add(firstBin, bins);
        for (int bin = firstBin; bin < firstBin + bins; bin++) {
            long axisBin = contigStart / BIN_BASES + bin;
            addBins(REPEATS.ordinal(), bin, bin + 1, Footprints.ONE_READ * evidence.repeats.repeated(axisBin));
            addBins(
                    REPEATS_AT_ENDS.ordinal(),
                    bin,
                    bin + 1,
                    Footprints.ONE_READ * evidence.repeats.repeatedAtAnEnd(axisBin));
        }
        // Steps become levels in the first pass, and levels become sums in the second.
        for (int pass = 0; pass < 2; pass++) {
            for (int i = WIDTH; i < (bins + 1) * WIDTH; i++) {
                sums[i] += sums[i - WIDTH];
            }
        }
    }

    /** The bins of a contig. A last few bases that do not reach the middle of a bin belong to none. */
    static int binsIn(int bases) {
        return (bases + BIN_BASES / 2 - 1) / BIN_BASES;
    }

    int contig() {
        return contig;
    }

    long contigStart() {
        return contigStart;
    }

    int contigLength() {
        return contigLength;
    }

    /** How many of the bins {@code [from, to)} lie on the contig. */
    int binsWithin(int from, int to) {
        return row(to) - row(from);
    }

    /** The sum over the bins {@code [from, to)}, in reads. */
    float sum(int channel, int from, int to) {
        return (sums[row(to) * WIDTH + channel] - sums[row(from) * WIDTH + channel]) * (1f / Footprints.ONE_READ);
    }

    float sum(Channel channel, int from, int to) {
        return sum(channel.ordinal(), from, to);
    }

    /** The mean over those of the bins {@code [from, to)} that lie on the contig, or 0 if none does. */
    float mean(Channel channel, int from, int to) {
        return sum(channel, from, to) / Math.max(1, binsWithin(from, to));
    }

    float depth(int from, int to) {
        return mean(DEPTH_LEFT, from, to) + mean(DEPTH_RIGHT, from, to);
    }

    float depth(Side side, int site, int near, int far) {
        return side == Side.LEFT ? depth(site - far, site - near) : depth(site + near, site + far);
    }

    /** The sum of all reads with a lost, distant or branching mate. */
    float strays(int from, int to) {
        float strays = 0;
        for (int channel = LOST_MATES_LEFT.ordinal(); channel < EXACT_STRAYS_LEFT.ordinal(); channel++) {
            strays += sum(channel, from, to);
        }
        return strays;
    }

    /** The mean over the bins that lie from {@code near} to {@code far} bins to one side of a site, seen from there. */
    float mean(Channel channel, Side side, int site, int near, int far) {
        int from = side == Side.LEFT ? site - far : site + near;
        int to = from + far - near;
        int seen = side == Side.LEFT ? channel.ordinal() : Channel.mirror(channel.ordinal());
        return sum(seen, from, to) / Math.max(1, binsWithin(from, to));
    }

    int row(int bin) {
        return Math.min(Math.max(bin - firstBin, 0), bins);
    }

    private Pairing pairing(Footprint read) {
        LibraryProfile library = libraries[read.library];
        if (read.mate == Footprint.SINGLE || !library.paired()) {
            return Pairing.SINGLE;
        }
        int length = fragmentLength(read);
        if (length <= 0 || length > library.longestFragment() + LOCAL_ERROR_BASES) {
            return Pairing.STRAY;
        }
        return length <= library.longestFragment() ? Pairing.FITTING : Pairing.STRETCHED;
    }

    private void add(Footprint read) {
        cover(read.reverse ? DEPTH_RIGHT : DEPTH_LEFT, read.start, read.end, read);
        cover(SPANNING_READS, read.start + READ_MARGIN, read.end - READ_MARGIN, read);
        cover(WIDELY_SPANNING_READS, read.start + WIDE_READ_MARGIN, read.end - WIDE_READ_MARGIN, read);
        Pairing pairing = pairing(read);
        int mate = (int) (read.mate - contigStart);
        int from = pairing == Pairing.FITTING && read.reverse ? Math.min(read.start, mate) : read.start;
        int to = pairing == Pairing.FITTING && !read.reverse ? Math.max(read.end, mate + 1) : read.end;
        if (read.isExact()) {
            cover(EXACT_READS, read.start, read.end, read);
        } else {
            addDifferences(read, from, to);
        }
        if (pairing == Pairing.FITTING) {
            spans.index(read, mate);
            // A clip that faces the mate ends the fragment's support, wherever the mate lies.
            addPair(read, read.leftClipBases > 0 ? read.start : from, read.rightClipBases > 0 ? read.end : to);
        } else if (pairing == Pairing.STRETCHED) {
            cover(STRETCHED_PAIRS, Math.min(read.start, mate), Math.max(read.end, mate + 1), read);
        } else if (pairing == Pairing.STRAY) {
            addStray(read, libraries[read.library]);
        }
    }

    private void addSpans(Footprint read) {
        Pairing pairing = pairing(read);
        if (pairing != Pairing.FITTING) {
            boolean strays = pairing == Pairing.STRAY && room(read) > libraries[read.library].insert();
            spans.addAlone(read, strays ? Spans.End.STRAY : Spans.End.FREE);
        } else {
            // A mate that was thinned out would be taken to agree. Such pairs are left out, and the rest weigh more.
            long mateStart = Math.max(contigStart, read.mate + 1 - libraries[read.library].readLength());
            int needed = read.reverse ? 0 : evidence.footprints.leastRank(mateStart, read.mate);
            long start = contigStart + read.start;
            int extra = needed == 0 ? 0 : Math.max(0, needed - evidence.footprints.leastRank(start, start));
            if (read.rank >= needed) {
                spans.addPair(read, (int) (read.mate - contigStart), read.weight << extra);
            }
        }
    }

    /** The bases from a read's origin to the end of the contig that it faces. */
    private int room(Footprint read) {
        return read.reverse ? read.origin() + 1 : contigLength - read.origin();
    }

    private void addDifferences(Footprint read, int fragmentStart, int fragmentEnd) {
        if (read.rightClipBases > 0) {
            mark(CLIPS_LEFT.ordinal(), read.end, read);
            cover(CLIPPED_FRAGMENTS_LEFT, fragmentStart, read.end, read);
        }
        if (read.leftClipBases > 0) {
            mark(CLIPS_RIGHT.ordinal(), read.start - 1, read);
            cover(CLIPPED_FRAGMENTS_RIGHT, read.start, fragmentEnd, read);
        }
        for (int slices = read.mismatchSlices; slices != 0; slices &= slices - 1) {
            mark(MISMATCHES.ordinal(), read.sliceMiddle(Integer.numberOfTrailingZeros(slices)), read);
        }
        if (Integer.bitCount(read.mismatchSlices) >= DIVERGED_MISMATCHES) {
            cover(DIVERGED_READS, read.start, read.end, read);
        }
    }

    private void addPair(Footprint read, int from, int to) {
        coverWithMargins(SPANNING_PAIRS, from, to, libraries[read.library].insert(), read.weight);
    }

    /** Covers three channels in a row, with margins of one, two and three eighths of a fragment. */
    void coverWithMargins(Channel first, int from, int to, int fragmentBases, int weight) {
        for (int i = 0; i < 3; i++) {
            int margin = (i + 1) * (fragmentBases / 8);
            coverBases(first.ordinal() + i, from + margin, to - margin, weight);
        }
    }

    /** The length of the read's fragment if its mate faces it on the same contig, else 0 or less. */
    int fragmentLength(Footprint read) {
        long mate = read.mate - contigStart;
        if (read.mate < 0 || mate < 0 || mate >= contigLength || read.reverse == read.mateReverse) {
            return 0;
        }
        return (read.reverse ? read.origin() - (int) mate : (int) mate - read.origin()) + 1;
    }

    /** Adds a read whose mate is not where it should be, over the stretch in which their fragment leaves the contig. */
    private void addStray(Footprint read, LibraryProfile library) {
        int side = read.reverse ? 1 : 0;
        int direction = read.reverse ? -1 : 1;
        int origin = read.origin();
        Channel kind = LOST_MATES_LEFT;
        if (read.mate != Footprint.UNPLACED) {
            int mateContig = evidence.axis.contigAt(read.mate);
            int mateOrigin = (int) (read.mate - evidence.axis.start(mateContig));
            int mateRoom = read.mateReverse ? mateOrigin + 1 : evidence.contigs.length(mateContig) - mateOrigin;
            kind = mateRoom <= library.longestFragment() ? BRANCHING_MATES_LEFT : DISTANT_MATES_LEFT;
        } else if (room(read) < library.insert()) {
            return;
        }
        if (read.isExact() && !read.ambiguous) {
            coverBases(EXACT_STRAYS_LEFT.ordinal() + side, read.start, read.end, read.weight);
        }
        int near = (read.reverse ? read.start : read.end) - direction * BIN_BASES;
        int far = origin + direction * Math.max(library.insert() + library.spread(), read.end - read.start + BIN_BASES);
        coverBases(kind.ordinal() + side, Math.min(near, far), Math.max(near, far), read.weight);
    }

    private void cover(Channel channel, int from, int to, Footprint read) {
        coverBases(channel.ordinal(), from, to, read.weight);
    }

    private void coverBases(int channel, int from, int to, int weight) {
        if (from < to) {
            addBins(channel, binsIn(from), binsIn(to), weight);
        }
    }

    private void mark(int channel, int position, Footprint read) {
        addBins(channel, position / BIN_BASES, position / BIN_BASES + 1, read.weight);
    }

    void addBins(int channel, int from, int to, int weight) {
        sums[(row(from) + 1) * WIDTH + channel] += weight;
        sums[(row(to) + 1) * WIDTH + channel] -= weight;
    }
}
