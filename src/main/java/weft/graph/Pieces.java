package weft.graph;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import weft.run.LongArray;
import weft.run.Scope;
import weft.run.Workers;
import weft.seq.Packed;

/**
 * The parts of unitigs that the buckets made, and the links that glue them.
 *
 * <p>A piece is two header words and its packed bases. An <i>end</i> is the index of a header word: the first for the
 * piece's start, the second for its end. Pieces start at even indices, so {@code end ^ 1} is the other end. A header
 * word holds a link (39 bits: {@link #CLOSED}, {@link #OPEN} or the end glued to it), a mark (1 bit) and a number (24
 * bits): in the first word the length, in the second twice the sum of the k-mers' counts, a glued k-mer counting half.
 */
final class Pieces {
    static final long CLOSED = 0;

    private static final long OPEN = 1;
    private static final long LINK = (1L << 39) - 1;
    private static final long MARK = 1L << 39;
    private static final long MAX_NUMBER = (1 << 24) - 1;
    private static final int BLOCKS_PER_TASK = 4;

    private final int k;
    private final LongArray words;
    private final LongArray blockStarts;

    Pieces(Scope scope, int k) {
        this.k = k;
        words = scope.longs(2);
        blockStarts = scope.longs(0);
        blockStarts.append(words.size());
    }

    static void encode(LongArrayList out, byte[] bases, int length, boolean startOpen, boolean endOpen, long doubledCounts) {
        out.add((startOpen ? OPEN : CLOSED) | (long) length << 40);
        out.add((endOpen ? OPEN : CLOSED) | Math.min(MAX_NUMBER, doubledCounts) << 40);
        for (int at = 0; at < length; at += 32) {
            out.add(Packed.pack(bases, at, Math.min(32, length - at)));
        }
        if (out.size() % 2 == 1) {
            out.add(0);
        }
    }

    /** Moves encoded pieces here. */
    synchronized void drain(LongArrayList encoded) {
        words.append(encoded.elements(), 0, encoded.size());
        blockStarts.append(words.size());
        encoded.clear();
    }

    long blocks() {
        return blockStarts.size() - 1;
    }

    /** Visits the start of each piece in some blocks. */
    void forEach(long fromBlock, long toBlock, LongConsumer visitor) {
        long limit = blockStarts.get(toBlock);
        for (long piece = blockStarts.get(fromBlock); piece < limit; piece += 2 + 2L * Math.ceilDiv(length(piece), 64)) {
            visitor.accept(piece);
        }
    }

    int length(long end) {
        return (int) (words.get(end & ~1) >>> 40);
    }

    long doubledCounts(long end) {
        return words.get(end | 1) >>> 40;
    }

    long link(long end) {
        return words.get(end) & LINK;
    }

    boolean isMarked(long end) {
        return (words.get(end) & MARK) != 0;
    }

    /** Marks an end, and returns whether this call was the one that did. */
    boolean mark(long end) {
        long word = words.get(end);
        return (word & MARK) == 0 && words.compareAndSet(end, word, word | MARK);
    }

    /** The 32 bases that lie {@code offset} bases in from an end, read inwards. Those past the piece are arbitrary. */
    long basesFrom(long end, int offset) {
        long position = 32 * ((end & ~1) + 2) + ((end & 1) == 0 ? offset : length(end) - offset - 32);
        long word = Packed.join(words.get(position >> 5), words.get((position >> 5) + 1), (int) position & 31);
        return (end & 1) == 0 ? word : Packed.reverseComplement(word);
    }

    /**
     * Links the two open ends that share each k-mer. The first to arrive waits in a hash table, as its index under 24
     * bits of the hash. A table that the budget cannot hold is replaced by several passes over parts of the hash.
     */
    void glue(Scope parent, long freeBytes, Workers workers) {
        words.resize(words.size() + 2);
        words.trim();
        AtomicLong openEnds = new AtomicLong();
        workers.forRanges(blocks(), BLOCKS_PER_TASK, (from, to) -> {
            long[] count = {0};
            forEach(from, to, piece -> count[0] += link(piece) + link(piece + 1));
            openEnds.addAndGet(count[0]);
        });
        long slots = openEnds.get() * 3 / 4;
        long passes = Math.clamp(Math.ceilDiv(slots * Long.BYTES, Math.max(1, freeBytes / 2)), 1, 64);
        for (int pass = 0; pass < passes; pass++) {
            try (Scope scope = parent.sibling()) {
                glue(scope.longs(slots / passes + 1024), pass, passes, workers);
            }
        }
    }

    private void glue(LongArray waiting, int pass, long passes, Workers workers) {
        workers.forRanges(blocks(), 1, LongArrayList::new, (batch, from, to) -> {
            batch.clear();
            forEach(from, to, piece -> {
                for (long end = piece; end < piece + 2; end++) {
                    long hash = Packed.hash(canonicalKmer(end));
                    if (link(end) == OPEN && (hash >>> 24 & 255) * passes >>> 8 == pass) {
                        batch.add(end);
                        batch.add(hash);
                    }
                }
            });
            for (int i = 0; i < batch.size(); i += 2) {
                meet(waiting, batch.getLong(i), batch.getLong(i + 1));
            }
        });
    }

    private void meet(LongArray waiting, long end, long hash) {
        long tag = hash << 40;
        for (long slot = Math.unsignedMultiplyHigh(hash, waiting.size()); ; ) {
            long found = waiting.get(slot);
            if (found == 0) {
                if (waiting.compareAndSet(slot, 0, tag | end)) {
                    return;
                }
            } else if ((found & ~LINK) == tag && canonicalKmer(found & LINK) == canonicalKmer(end)) {
                long other = found & LINK;
                words.set(end, words.get(end) & ~LINK | other);
                words.set(other, words.get(other) & ~LINK | end);
                return;
            } else {
                slot = slot + 1 == waiting.size() ? 0 : slot + 1;
            }
        }
    }

    private long canonicalKmer(long end) {
        return Packed.canonical(basesFrom(end, 0) & Packed.mask(k), k);
    }
}
