package weft.assemble.consensus;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import weft.graph.Placement;
import weft.run.FloatArray;
import weft.run.IntArray;
import weft.run.Scope;
import weft.run.Workers;
import weft.seq.Packed;
import weft.seq.Sequences;

/**
 * Corrects each base of the contigs by a vote of the well-called bases placed on it. Reads that fit several places do not
 * vote, so each copy of a repeat is decided by the fragments anchored to it. Takes placements from all threads.
 *
 * <p>An int for each base: the change in the number of voters there (the top 14 bits), and the votes for each other base
 * (6 bits each, stopping at 63), by its code XOR the contig's.
 */
public final class Consensus implements Consumer<Placement> {
    private static final int WELL_CALLED_PHRED = 20;
    private static final int VOTE_BITS = 6;
    private static final int MAX_VOTES = (1 << VOTE_BITS) - 1;
    private static final int VOTERS_SHIFT = 3 * VOTE_BITS;

    /** Deeper contigs are thinned to this many voters, which the counters hold. */
    private static final float MAX_DEPTH = 30;

    /** Above this depth a few doubtful bases that agree with the contig cannot tip a vote, and are not picked out. */
    private static final float SHALLOW_DEPTH = 6;

    /** A read with more well-called mismatches than one in this many bases belongs to a relative. */
    private static final int BASES_PER_MISMATCH = 30;

    private final Sequences contigs;
    private final FloatArray depths;
    private final IntArray tallies;

    public Consensus(Sequences contigs, FloatArray depths, Scope scope) {
        this.contigs = contigs;
        this.depths = depths;
        tallies = scope.ints(contigs.positions());
    }

    @Override
    public void accept(Placement read) {
        float depth = depths.get(read.contig);
        if (read.ambiguous || (read.lot & 0xffff) * depth > MAX_DEPTH * 65_536) {
            return;
        }
        int mismatches = compare(read, false);
        if (mismatches * BASES_PER_MISMATCH > read.end() - read.start()) {
            return;
        }
        if (mismatches > 0) {
            compare(read, true);
        }
        for (int block = 0; block < read.blocks; block++) {
            long start = contigs.position(read.contig) + read.blockContigStart[block];
            addVoter(start, read.blockLength[block], 1);
            for (int i = 0; depth < SHALLOW_DEPTH && i < read.blockLength[block]; i++) {
                if (read.qualities[read.blockReadStart[block] + i] < WELL_CALLED_PHRED) {
                    addVoter(start + i, 1, -1);
                }
            }
        }
    }

    /** Rewrites the bases that were outvoted, and returns their number. */
    public long apply(Workers workers) {
        AtomicLong corrected = new AtomicLong();
        workers.forRanges(contigs.count(), 64, (from, to) -> {
            for (int contig = (int) from; contig < to; contig++) {
                corrected.addAndGet(apply(contig));
            }
        });
        tallies.free();
        return corrected.get();
    }

    private int apply(int contig) {
        byte[] bases = contigs.codes(contig);
        long start = contigs.position(contig);
        int corrected = 0;
        for (int at = 0, voters = 0; at < bases.length; at++) {
            int tally = tallies.get(start + at);
            voters += tally >> VOTERS_SHIFT;
            if ((tally & (1 << VOTERS_SHIFT) - 1) != 0) {
                int winner = 0;
                int most = voters - votes(tally, 1) - votes(tally, 2) - votes(tally, 3);
                for (int change = 1; change < 4; change++) {
                    winner = votes(tally, change) > most ? change : winner;
                    most = Math.max(most, votes(tally, change));
                }
                bases[at] ^= (byte) winner;
                corrected += winner == 0 ? 0 : 1;
            }
        }
        contigs.set(contig, bases);
        return corrected;
    }

    /** Counts the read's well-called mismatches, and with {@code vote} casts them. */
    private int compare(Placement read, boolean vote) {
        int mismatches = 0;
        for (int block = 0; block < read.blocks; block++) {
            for (int i = 0; i < read.blockLength[block]; i += 32) {
                int onRead = read.blockReadStart[block] + i;
                int onContig = read.blockContigStart[block] + i;
                int count = Math.min(32, read.blockLength[block] - i);
                long changes = (Packed.pack(read.bases, onRead, count) ^ contigs.word(2 * read.contig, onContig))
                        & Packed.mask(count);
                for (long bits = Packed.differences(changes, 0); bits != 0; bits &= bits - 1) {
                    int bit = Long.numberOfTrailingZeros(bits);
                    if (read.qualities[onRead + bit / 2] >= WELL_CALLED_PHRED) {
                        mismatches++;
                        if (vote) {
                            vote(contigs.position(read.contig) + onContig + bit / 2, (int) (changes >>> bit) & 3);
                        }
                    }
                }
            }
        }
        return mismatches;
    }

    private void vote(long position, int change) {
        int tally;
        do {
            tally = tallies.get(position);
        } while (votes(tally, change) < MAX_VOTES
                && !tallies.compareAndSet(position, tally, tally + (1 << VOTE_BITS * (change - 1))));
    }

    private void addVoter(long start, int length, int count) {
        tallies.getAndAdd(start, count << VOTERS_SHIFT);
        tallies.getAndAdd(start + length, -count << VOTERS_SHIFT);
    }

    private static int votes(int tally, int change) {
        return tally >>> VOTE_BITS * (change - 1) & MAX_VOTES;
    }
}
