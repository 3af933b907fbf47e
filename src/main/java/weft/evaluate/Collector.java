package weft.evaluate;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import weft.graph.Placement;
import weft.seq.Packed;
import weft.seq.Sequences;

/** Turns one thread's placements into {@link Footprints}, and tallies their libraries on the way. */
final class Collector implements Consumer<Placement> {
    /** How closely a clip must meet the mate's first base to be taken for the adapter after a short fragment. */
    private static final int ADAPTER_SLACK_BASES = 8;

    private final Sequences contigs;
    private final Axis axis;
    private final Realigner realigner;
    private final Footprints.Writer writer;
    private final Footprint footprint = new Footprint();
    private final List<LibraryProfile.Tally> tallies = new ArrayList<>();
    private long unmatched;

    Collector(Sequences contigs, Axis axis, Footprints footprints) {
        this.contigs = contigs;
        this.axis = axis;
        realigner = new Realigner(contigs);
        writer = footprints.new Writer();
    }

    @Override
    public void accept(Placement read) {
        if (!realigner.realign(read, footprint)) {
            unmatched++;
            return;
        }
        footprint.library = read.library;
        footprint.reverse = read.reverse;
        footprint.ambiguous = read.ambiguous;
        footprint.mateReverse = read.mateContig >= 0 && read.mateReverse;
        LibraryProfile.Tally tally = tally(read.library);
        tally.addRead(read.readLength);
        int mateOrigin = 0;
        if (read.mateContig < 0) {
            footprint.mate = read.mateContig == Placement.SINGLE ? Footprint.SINGLE : Footprint.UNPLACED;
        } else {
            mateOrigin = Math.clamp(
                    read.mateReverse ? read.mateEnd - 1 : read.mateStart, 0, contigs.length(read.mateContig) - 1);
            footprint.mate = axis.start(read.mateContig) + mateOrigin;
        }
        if (read.mateContig == read.contig) {
            boolean opposed = read.reverse != read.mateReverse;
            tally.addFragment(opposed ? (read.reverse ? -1 : 1) * (mateOrigin - footprint.origin()) + 1 : 0);
            if (opposed) {
                forgiveAdapter(mateOrigin);
            }
        }
        writer.add(footprint, axis.start(read.contig) + footprint.start, rank(read, mateOrigin));
    }

    /** The reads that did not resemble their contig. */
    long unmatched() {
        return unmatched;
    }

    /** Flushes all collectors and returns their libraries. */
    static List<LibraryProfile> finish(List<Collector> collectors) {
        List<LibraryProfile.Tally> sums = new ArrayList<>();
        for (Collector collector : collectors) {
            collector.writer.flush();
            for (int library = 0; library < collector.tallies.size(); library++) {
                if (library == sums.size()) {
                    sums.add(new LibraryProfile.Tally());
                }
                sums.get(library).add(collector.tallies.get(library));
            }
        }
        return sums.stream().map(LibraryProfile.Tally::library).toList();
    }

    private LibraryProfile.Tally tally(int library) {
        while (tallies.size() <= library) {
            tallies.add(new LibraryProfile.Tally());
        }
        return tallies.get(library);
    }

    private void forgiveAdapter(int mateOrigin) {
        if (footprint.reverse && Math.abs(footprint.start - mateOrigin) <= ADAPTER_SLACK_BASES) {
            footprint.leftClip = 0;
        } else if (!footprint.reverse && Math.abs(footprint.end - mateOrigin) <= ADAPTER_SLACK_BASES) {
            footprint.rightClip = 0;
        }
    }

    /** Drawn from the read itself, never from its place in the input. Qualities tell an amplicon's reads apart. */
    private int rank(Placement read, int mateOrigin) {
        int count = Math.min(32, read.readLength);
        long lastQualities = Packed.pack(read.qualities, read.reverse ? 0 : read.readLength - count, count);
        long place = (long) footprint.start << 32 ^ mateOrigin;
        long hash =
                Packed.hash(Packed.hash(place ^ (long) footprint.mismatchSlices << 20) + lastQualities + footprint.end);
        return Math.min(Footprint.MAX_RANK, Long.numberOfLeadingZeros(hash));
    }
}
