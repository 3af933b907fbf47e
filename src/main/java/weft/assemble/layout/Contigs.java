package weft.assemble.layout;

import java.util.function.IntFunction;
import weft.run.IntArray;
import weft.run.LongArray;
import weft.run.Scope;
import weft.run.Sorting;
import weft.run.Workers;
import weft.seq.Bases;
import weft.seq.Packed;

/** The finished contigs, longest first: a {@link Draft}'s contigs, cut where the audit says. They are views of the draft. */
public final class Contigs {
    public static final int NONE = -1;

    private final Draft draft;

    /** By piece, in the draft's order: its draft contig, its start and its end there. Short pieces are listed too. */
    private final IntArray pieces;

    /** By draft contig: its first piece. */
    private final IntArray firstPieces;

    private final IntArray pieceOfContig;
    private final IntArray contigOfPiece;
    private final int count;

    /** {@code cutsOf} gives a draft contig's cuts in rising order. Pieces under {@code minBases} are dropped. */
    public Contigs(Draft draft, IntFunction<int[]> cutsOf, int minBases, Scope scope, Workers workers) {
        this.draft = draft;
        pieces = scope.ints(0);
        firstPieces = scope.ints(0);
        LongArray keys = scope.longs(0);
        for (int source = 0; source < draft.contigs().count(); source++) {
            firstPieces.append((int) keys.size());
            int[] cuts = cutsOf.apply(source);
            for (int i = 0; i <= cuts.length; i++) {
                int from = i == 0 ? 0 : cuts[i - 1];
                int to = i == cuts.length ? draft.contigs().length(source) : cuts[i];
                pieces.append(new int[] {source, from, to}, 0, 3);
                keys.append(from - to);
            }
        }
        firstPieces.append((int) keys.size());
        pieceOfContig = Sorting.order(keys, scope, workers);
        contigOfPiece = scope.ints(keys.size());
        contigOfPiece.fill(NONE);
        int kept = 0;
        for (; kept < keys.size() && -keys.get(pieceOfContig.get(kept)) >= minBases; kept++) {
            contigOfPiece.set(pieceOfContig.get(kept), kept);
        }
        count = kept;
        keys.free();
    }

    public Draft draft() {
        return draft;
    }

    public int count() {
        return count;
    }

    public long cuts() {
        return contigOfPiece.size() - draft.contigs().count();
    }

    /** The draft contig that this one is a piece of. */
    public int source(int contig) {
        return pieces.get(3L * pieceOfContig.get(contig));
    }

    public int from(int contig) {
        return pieces.get(3L * pieceOfContig.get(contig) + 1);
    }

    public int to(int contig) {
        return pieces.get(3L * pieceOfContig.get(contig) + 2);
    }

    public int length(int contig) {
        return to(contig) - from(contig);
    }

    public boolean isWhole(int contig) {
        return length(contig) == draft.contigs().length(source(contig));
    }

    public boolean isCircular(int contig) {
        return isWhole(contig) && draft.isCircular(source(contig));
    }

    public double gcShare(int contig) {
        long strong = 0;
        for (int at = from(contig), end = to(contig); at < end; at += 32) {
            long word = draft.contigs().word(2 * source(contig), at);
            strong += Long.bitCount((word ^ word >>> 1) & Packed.LOW_BITS & Packed.mask(Math.min(32, end - at)));
        }
        return (double) strong / length(contig);
    }

    /** The letters of an oriented contig. */
    public byte[] letters(int oriented) {
        int contig = oriented >> 1;
        int source = source(contig);
        byte[] codes = new byte[length(contig)];
        int offset = (oriented & 1) == 0 ? from(contig) : draft.contigs().length(source) - to(contig);
        draft.contigs().read(2 * source + (oriented & 1), offset, codes.length, codes, 0);
        return Bases.decode(codes);
    }

    /** The contig that holds a position of a draft contig, or {@link #NONE}. */
    private int at(int source, int position) {
        int piece = firstPieces.get(source);
        while (piece + 1 < firstPieces.get(source + 1L) && pieces.get(3L * piece + 2) <= position) {
            piece++;
        }
        return contigOfPiece.get(piece);
    }

    /** The contig that holds side 0 or 1 of a junction, or {@link #NONE}. */
    public int atJunction(long junction, int side) {
        int source = draft.siteContig(junction, side);
        return source == Draft.NOWHERE ? NONE : at(source, draft.sitePosition(junction, side));
    }

    /** The oriented contig that ends where an oriented draft contig does, or {@link #NONE}. */
    public int endingAs(int orientedSource) {
        int contig = at(orientedSource >> 1, (orientedSource & 1) == 0 ? Integer.MAX_VALUE : 0);
        return contig == NONE ? NONE : 2 * contig + (orientedSource & 1);
    }
}
