package weft.graph;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import weft.run.Checkpoint;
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

    static void encode(
            LongArrayList out, byte[] bases, int length, boolean startOpen, boolean endOpen, long doubledCounts) {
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

    void save(Checkpoint.Writer writer) {
        writer.array(words);
        writer.array(blockStarts);
    }

    /** Adds another job's pieces. Until they are glued, pieces hold no positions, so they can move. */
    void merge(Checkpoint.Reader reader, Scope parent) {
        try (Scope scope = parent.sibling()) {
            LongArray otherWords = reader.array(scope.longs(0));
            LongArray otherStarts = reader.array(scope.longs(0));
            for (long block = 1; block < otherStarts.size(); block++) {
                long[] encoded = new long[(int) (otherStarts.get(block) - otherStarts.get(block - 1))];
                otherWords.read(otherStarts.get(block - 1), encoded, 0, encoded.length);
                drain(LongArrayList.wrap(encoded));
            }
        }
    }

    long blocks() {
        return blockStarts.size() - 1;
    }

    /** Visits the start of each piece in some blocks. */
    void forEach(long fromBlock, long toBlock, LongConsumer visitor) {
        long limit = blockStarts.get(toBlock);
        for (long piece = blockStarts.get(fromBlock);
                piece < limit;
                piece += 2 + 2L * Math.ceilDiv(length(piece), 64)) {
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

    void mark(long end) {
        words.set(end, words.get(end) | MARK);
    }

    /** Marks an end, and returns whether this call was the one that did. */
    boolean claim(long end) {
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

    /** Walks from several ends at once for some steps, only to bring their pieces into the cache. Overwrites the ends. */
    void touchPaths(long[] ends, int count, int steps) {
        for (int step = 0, left = count; step < steps && left > 0; step++) {
            int going = 0;
            for (int i = 0; i < left; i++) {
                long next = link(ends[i] ^ 1);
                ends[going] = next;
                going += (int) (-next >>> 63);
            }
            left = going;
            words.touch(ends, left);
        }
    }

    private void glue(LongArray waiting, int pass, long passes, Workers workers) {
        workers.forRanges(blocks(), 1, () -> new Meetings(waiting), (meetings, from, to) -> {
            forEach(from, to, piece -> {
                for (long end = piece; end < piece + 2; end++) {
                    long hash = Packed.hash(canonicalKmer(end));
                    if (link(end) == OPEN && (hash >>> 24 & 255) * passes >>> 8 == pass) {
                        meetings.add(end, hash);
                    }
                }
            });
            meetings.flush();
        });
    }

    /** Open ends on their way to the table, in batches whose slots and likely partners are fetched together. */
    private final class Meetings {
        private static final int BATCH = 32;

        private final LongArray waiting;
        private final long[] ends = new long[BATCH];
        private final long[] hashes = new long[BATCH];
        private final long[] places = new long[BATCH];
        private int count;

        Meetings(LongArray waiting) {
            this.waiting = waiting;
        }

        void add(long end, long hash) {
            ends[count] = end;
            hashes[count] = hash;
            places[count] = Math.unsignedMultiplyHigh(hash, waiting.size());
            if (++count == BATCH) {
                flush();
            }
        }

        void flush() {
            waiting.touch(places, count);
            for (int i = 0; i < count; i++) {
                long slot = places[i];
                while (waiting.get(slot) != 0
                        && (waiting.get(slot) & ~LINK) != hashes[i] << 40
                        && slot + 1 < waiting.size()) {
                    slot++;
                }
                places[i] = waiting.get(slot) & LINK;
            }
            words.touch(places, count);
            for (int i = 0; i < count; i++) {
                meet(waiting, ends[i], hashes[i]);
            }
            count = 0;
        }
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
