package weft.seq;

import it.unimi.dsi.fastutil.longs.LongArrays;

/**
 * One thread's preparation of reads for a {@link FragmentStore}: trims them, merges mates, and packs a batch into a block.
 * A fragment is stored the same whichever strand or mate came first.
 */
final class FragmentPacker {
    private final int minBases;
    private final Read oneRead = new Read();
    private final Read otherRead = new Read();
    private final Fragment fragment = new Fragment();
    private final Read right = new Read();

    final KmerCensus.Sampler sampler = new KmerCensus.Sampler();
    long[] block = new long[0];
    int blockWords;
    long fragments;
    long mergedPairs;
    long shortReads;
    long trimmedBases;

    /** Reads by their length after trimming. */
    final long[] readLengths = new long[FragmentBatch.MAX_READ_BASES + 1];

    FragmentPacker(int minBases) {
        this.minBases = minBases;
    }

    void pack(FragmentBatch batch) {
        blockWords = 0;
        for (int read = 0; read < batch.reads(); read += batch.paired() ? 2 : 1) {
            trim(batch, read, oneRead);
            if (batch.paired()) {
                trim(batch, read + 1, otherRead);
            } else {
                otherRead.truncate(0);
            }
            if (!merge()) {
                arrangeUnmerged(batch.paired());
            }
            if (fragment.first.length() > 0) {
                block = LongArrays.grow(block, blockWords + Fragment.MAX_STORED_WORDS);
                blockWords = fragment.store(block, blockWords);
                fragments++;
                sampler.add(fragment.first);
                sampler.add(fragment.second);
            }
        }
    }

    private void trim(FragmentBatch batch, int read, Read into) {
        byte[] bases = batch.bases();
        byte[] phreds = batch.qualities();
        int start = batch.start(read);
        int length = Trimmer.usableEnd(bases, phreds, start, start + batch.length(read)) - start;
        into.fill(bases, phreds, start, length);
        trimmedBases += batch.length(read) - length;
    }

    private boolean merge() {
        if (Math.min(oneRead.length(), otherRead.length()) < minBases) {
            return false;
        }
        boolean inOrder = oneRead.compareTo(0, otherRead, 0) <= 0;
        Read left = inOrder ? oneRead : otherRead;
        right.fill(inOrder ? otherRead : oneRead, 1, 0, (inOrder ? otherRead : oneRead).length());
        if (!MateMerger.merge(left, right, fragment.first)) {
            return false;
        }
        fragment.second.truncate(0);
        fragment.firstMateLength = Math.min(left.length(), fragment.first.length());
        fragment.secondMateLength = Math.min(right.length(), fragment.first.length());
        trimmedBases += left.length() - fragment.firstMateLength + right.length() - fragment.secondMateLength;
        readLengths[fragment.firstMateLength]++;
        readLengths[fragment.secondMateLength]++;
        mergedPairs++;
        return true;
    }

    private void arrangeUnmerged(boolean paired) {
        cutAdapter(oneRead);
        if (paired) {
            cutAdapter(otherRead);
        }
        boolean pair = oneRead.length() > 0 && otherRead.length() > 0;
        boolean inOrder = pair ? oneRead.compareTo(0, otherRead, 0) <= 0 : oneRead.length() > 0;
        Read left = inOrder ? oneRead : otherRead;
        Read mate = inOrder ? otherRead : oneRead;
        fragment.first.fill(left, pair || left.compareTo(0, left, 1) <= 0 ? 0 : 1, 0, left.length());
        fragment.second.fill(mate, 1, 0, mate.length());
        fragment.firstMateLength = 0;
        fragment.secondMateLength = 0;
    }

    /** Also empties a read that is left too short to use. */
    private void cutAdapter(Read read) {
        int length = read.length();
        Trimmer.cutAdapter(read);
        trimmedBases += length - read.length();
        if (read.length() < minBases) {
            read.truncate(0);
            shortReads++;
        } else {
            readLengths[read.length()]++;
        }
    }
}
