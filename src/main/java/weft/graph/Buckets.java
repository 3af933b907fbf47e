package weft.graph;

import weft.run.LongArray;
import weft.run.Scope;
import weft.run.Share;
import weft.run.SpillFile;

/** {@link SuperKmer}s on disk, in chunks that are each sorted by group, and their return one bucket at a time. */
final class Buckets {
    private static final int READ_WORDS = 1 << 15;
    private static final int INDEX_WORDS = SuperKmer.GROUPS + 1;

    private final SpillFile file;

    /** For each chunk, where in the file each group starts and the last one ends. */
    private final LongArray index;

    private Share share = Share.ALL;

    Buckets(SpillFile file, Scope scope) {
        this.file = file;
        index = scope.longs(0);
    }

    /** From now on, the groups outside this share stay empty. */
    void keepOnly(Share groups) {
        share = groups;
    }

    void addChunk(long[] words, int[] groupStarts) {
        int from = groupStarts[(int) share.from(SuperKmer.GROUPS)];
        int to = groupStarts[(int) share.to(SuperKmer.GROUPS)];
        long offset = file.append(words, from, to - from) - from;
        synchronized (index) {
            for (int start : groupStarts) {
                index.append(offset + Math.clamp(start, from, to));
            }
        }
    }

    private interface BlockVisitor {
        void visit(int words);
    }

    /** One thread's reader. A group too large for its buffer takes several passes, and so costs time only. */
    final class Reader {
        private final long[] block = new long[READ_WORDS];
        private final LongArray buffer;
        private final long maxBufferWords;

        Reader(Scope scope, long maxBufferBytes) {
            buffer = scope.longs(0);
            maxBufferWords = maxBufferBytes / Long.BYTES;
        }

        /** Counts each bucket of a group into {@code table}, and calls {@code onBucket} after each. */
        void countGroup(int group, VertexTable table, Runnable onBucket) {
            long[] sizes = new long[SuperKmer.BUCKETS_PER_GROUP];
            stream(group, words -> {
                for (int i = 0; i < words; i += 2) {
                    sizes[SuperKmer.bucket(block[i + 1])] += 2;
                }
            });
            for (int from = 0, to; from < sizes.length; from = to) {
                long words = sizes[from];
                for (to = from + 1; to < sizes.length && words + sizes[to] <= maxBufferWords; to++) {
                    words += sizes[to];
                }
                if (words > maxBufferWords) {
                    countStreaming(group, from, table);
                    onBucket.run();
                } else {
                    buffer.resize(Math.max(buffer.size(), words));
                    countBuffered(group, from, to, sizes, table, onBucket);
                }
            }
        }

        private void countStreaming(int group, int bucket, VertexTable table) {
            table.clear(Long.MAX_VALUE);
            stream(group, words -> {
                for (int i = 0; i < words; i += 2) {
                    if (SuperKmer.bucket(block[i + 1]) == bucket) {
                        table.add(block[i], block[i + 1]);
                    }
                }
            });
        }

        private void countBuffered(int group, int from, int to, long[] sizes, VertexTable table, Runnable onBucket) {
            long[] next = new long[sizes.length];
            for (int bucket = from + 1; bucket < to; bucket++) {
                next[bucket] = next[bucket - 1] + sizes[bucket - 1];
            }
            stream(group, words -> {
                for (int i = 0; i < words; i += 2) {
                    int bucket = SuperKmer.bucket(block[i + 1]);
                    if (bucket >= from && bucket < to) {
                        buffer.set(next[bucket]++, block[i]);
                        buffer.set(next[bucket]++, block[i + 1]);
                    }
                }
            });
            for (int bucket = from; bucket < to; bucket++) {
                if (sizes[bucket] > 0) {
                    table.clear(sizes[bucket] / 2);
                    for (long at = next[bucket] - sizes[bucket]; at < next[bucket]; at += 2) {
                        table.add(buffer.get(at), buffer.get(at + 1));
                    }
                    onBucket.run();
                }
            }
        }

        private void stream(int group, BlockVisitor visitor) {
            for (long entry = group; entry < index.size(); entry += INDEX_WORDS) {
                long end = index.get(entry + 1);
                for (long at = index.get(entry); at < end; at += READ_WORDS) {
                    int words = (int) Math.min(READ_WORDS, end - at);
                    file.read(at, block, 0, words);
                    visitor.visit(words);
                }
            }
        }
    }
}
