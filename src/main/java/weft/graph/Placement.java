package weft.graph;

import weft.seq.FragmentBatch;

/**
 * Where one read lies on a contig, from a BAM record or from the threader. One instance is refilled for each read.
 *
 * <p>Everything is given along the contig's forward strand, as in SAM. The aligned part is a list of gapless blocks in
 * contig order; read bases before the first block and after the last are clipped. Positions are 0-based and half-open.
 */
public final class Placement {
    /** {@link #mateContig} of a read that has no mate. */
    public static final int SINGLE = -1;

    /** {@link #mateContig} of a read whose mate lies nowhere. */
    public static final int MATE_UNPLACED = -2;

    public static final int MAX_READ_BASES = FragmentBatch.MAX_READ_BASES;

    public int library;
    public int contig;
    public boolean reverse;

    /** Random bits that a fragment's mates share, whatever the order of the input. */
    public long lot;

    /** Whether the read, mate considered, fits another place just as well. */
    public boolean ambiguous;

    /** Whether the mapper left the read unmapped, and it was found beside its mate. Its one block is only a seed. */
    public boolean rescued;

    /** The read as {@link weft.seq.Bases} codes and Phred scores, clipped parts included. */
    public final byte[] bases = new byte[MAX_READ_BASES];

    public final byte[] qualities = new byte[MAX_READ_BASES];
    public int readLength;

    public int blocks;
    public final int[] blockReadStart = new int[MAX_READ_BASES];
    public final int[] blockContigStart = new int[MAX_READ_BASES];
    public final int[] blockLength = new int[MAX_READ_BASES];

    /** The mate's contig, or {@link #SINGLE} or {@link #MATE_UNPLACED}, in which case the other mate fields are void. */
    public int mateContig;

    public int mateStart;
    public int mateEnd;
    public boolean mateReverse;

    public int start() {
        return blockContigStart[0];
    }

    public int end() {
        return blockContigStart[blocks - 1] + blockLength[blocks - 1];
    }

    public void addBlock(int readStart, int contigStart, int length) {
        blockReadStart[blocks] = readStart;
        blockContigStart[blocks] = contigStart;
        blockLength[blocks] = length;
        blocks++;
    }
}
