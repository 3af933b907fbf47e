package weft.assemble.consensus;

import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import weft.graph.Placement;
import weft.run.IntArray;
import weft.run.Scope;
import weft.run.Workers;
import weft.seq.Sequences;

/**
 * Each library's depth along the contigs, in bases, counted at every 32nd position. Takes placements from all threads. Like
 * MetaBAT2's depth table, it leaves out a contig's ends, where reads do not fit whole.
 */
public final class Depths implements Consumer<Placement> {
    public record Moments(double mean, double variance) {}

    private static final int STEP = 32;
    private static final int EDGE_BASES = 75;

    private final Sequences contigs;
    private final int libraries;
    private final LongAdder placedReads = new LongAdder();

    /** By point, then library: the change of depth there while reads are placed, and then the depth. */
    private final IntArray points;

    public Depths(Sequences contigs, int libraries, Scope scope) {
        this.contigs = contigs;
        this.libraries = libraries;
        points = scope.ints((contigs.positions() / STEP + 1) * libraries);
    }

    @Override
    public void accept(Placement read) {
        placedReads.increment();
        change(read, read.start(), 1);
        change(read, read.end(), -1);
    }

    private void change(Placement read, int position, int change) {
        if (Math.ceilDiv(position, STEP) < Math.ceilDiv(contigs.length(read.contig), STEP)) {
            points.getAndAdd(index(read.contig, position, read.library), change);
        }
    }

    /** Sums the changes, once all reads are placed. */
    public void finish(Workers workers) {
        workers.forRanges(contigs.count(), 1024, (from, to) -> {
            for (int contig = (int) from; contig < to; contig++) {
                for (long at = index(contig, STEP, 0), end = index(contig, contigs.length(contig), 0); at < end; at++) {
                    points.set(at, points.get(at) + points.get(at - libraries));
                }
            }
        });
    }

    public long placedReads() {
        return placedReads.sum();
    }

    /** One library's depth over {@code [from, to)} of a contig. */
    public Moments moments(int contig, int from, int to, int library) {
        int edge = to - from > 2 * EDGE_BASES + STEP ? EDGE_BASES : 0;
        double count = 0;
        double sum = 0;
        double squares = 0;
        for (long at = index(contig, from + edge, library), end = index(contig, to - edge, library);
                at < end;
                at += libraries) {
            double depth = points.get(at);
            count++;
            sum += depth;
            squares += depth * depth;
        }
        double mean = sum / Math.max(1, count);
        return new Moments(mean, Math.max(0, squares - sum * mean) / Math.max(1, count - 1));
    }

    /** The first point at or after a position. */
    private long index(int contig, int position, int library) {
        return (contigs.position(contig) / STEP + Math.ceilDiv(position, STEP)) * libraries + library;
    }
}
