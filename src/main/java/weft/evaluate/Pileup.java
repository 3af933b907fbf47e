package weft.evaluate;

import java.util.List;
import java.util.function.Consumer;
import weft.graph.Placement;
import weft.run.IntArray;
import weft.run.LongArray;
import weft.run.Scope;
import weft.run.Workers;
import weft.seq.Bases;
import weft.seq.Sequences;

/**
 * DeepMAsED's counts at every position: the reads that show each base, and the discordant reads. It takes 12 bytes for
 * each contig base, and does not depend on the reads' order.
 *
 * <p>DeepMAsED trusts the mapper's "proper pair" flag. Here a read is discordant if its mate lies on another contig,
 * does not face it, or lies further off than both bowtie2's limit and the library's own fragments.
 */
public final class Pileup {
    /** Counts stop here, a safe way below where threads that add at once could overflow 16 bits. */
    static final int MAX_COUNT = 60_000;

    private static final int COUNT_BITS = 16;
    private static final int MIN_QUALITY = 15;
    /** bowtie2's longest proper fragment. */
    private static final int ALWAYS_PROPER_BASES = 500;

    private final Sequences contigs;
    private final Axis axis;
    /** For each position, four counts of 16 bits, with A lowest. */
    private final LongArray baseCounts;
    /** Changes from the position before, until {@link #finish} sums them. */
    private final IntArray discordant;
    /** Reads of long facing pairs, which wait for their library's profile: start; library 32 | fragment 16 | span 16. */
    private final LongArray undecided;

    public Pileup(Sequences contigs, Scope scope) {
        this.contigs = contigs;
        axis = new Axis(contigs, scope);
        baseCounts = scope.longs(axis.length());
        discordant = scope.ints(axis.length() + 1);
        undecided = scope.longs(0);
    }

    /** Fills the pileup, once, in the same pass over the placements that gathers the usual evidence. */
    public Evidence gather(PlacementSource source, Workers workers, Scope scope) {
        Consumer<Placement> counter = this::add;
        PlacementSource tapped = consumers -> source.feed(() -> counter.andThen(consumers.get()));
        Evidence evidence = new Evidence(contigs, tapped, workers, scope);
        finish(evidence.libraries());
        return evidence;
    }

    private void add(Placement read) {
        if (read.rescued) {
            return;
        }
        long origin = axis.start(read.contig);
        for (int block = 0; block < read.blocks; block++) {
            long position = origin + read.blockContigStart[block];
            for (int i = read.blockReadStart[block], end = i + read.blockLength[block]; i < end; i++, position++) {
                int base = read.bases[i];
                if (base < Bases.N
                        && read.qualities[i] >= MIN_QUALITY
                        && count(baseCounts.get(position), base) < MAX_COUNT) {
                    baseCounts.getAndAdd(position, 1L << COUNT_BITS * base);
                }
            }
        }
        if (read.mateContig >= 0) {
            addMate(read, origin + read.start(), read.end() - read.start());
        }
    }

    private void addMate(Placement read, long start, int span) {
        int fragment = read.reverse ? read.end() - read.mateStart : read.mateEnd - read.start();
        boolean facing = read.mateContig == read.contig && read.reverse != read.mateReverse && fragment > 0;
        if (!facing || Math.max(fragment, span) > Character.MAX_VALUE) {
            markDiscordant(start, span);
        } else if (fragment > ALWAYS_PROPER_BASES) {
            synchronized (undecided) {
                undecided.append(start);
                undecided.append((long) read.library << Integer.SIZE | (long) fragment << Character.SIZE | span);
            }
        }
    }

    private void markDiscordant(long start, int span) {
        discordant.getAndAdd(start, 1);
        discordant.getAndAdd(start + span, -1);
    }

    private void finish(List<LibraryProfile> libraries) {
        for (long i = 0; i < undecided.size(); i += 2) {
            long packed = undecided.get(i + 1);
            int library = (int) (packed >>> Integer.SIZE);
            if (library >= libraries.size()
                    || (char) (packed >>> Character.SIZE)
                            > libraries.get(library).longestFragment()) {
                markDiscordant(undecided.get(i), (char) packed);
            }
        }
        undecided.free();
        for (long position = 1; position < discordant.size(); position++) {
            discordant.set(position, discordant.get(position) + discordant.get(position - 1));
        }
    }

    private static int count(long counts, int base) {
        return Math.min(MAX_COUNT, (char) (counts >>> COUNT_BITS * base));
    }

    Sequences contigs() {
        return contigs;
    }

    Axis axis() {
        return axis;
    }

    /** The reads with a base of good quality that is {@code base}. */
    int reads(int contig, int position, int base) {
        return count(baseCounts.get(axis.start(contig) + position), base);
    }

    int discordant(int contig, int position) {
        return discordant.get(axis.start(contig) + position);
    }
}
