package weft.assemble;

import java.util.Arrays;
import weft.graph.Graph;
import weft.graph.KmerSink;
import weft.graph.SeedIndex;
import weft.graph.Threader;
import weft.seq.Fragment;
import weft.seq.Read;

/**
 * One thread's search for the k-mers that the solid graph lacks. A read that threads is explained: its mismatches are
 * errors, and are corrected. What does not thread belongs to a shallow genome, and is counted though seen only once.
 */
final class Rescue {
    /** This many well-called mismatches in one read come from a relative, not from the sequencer. */
    private static final int MIN_VARIANTS = 2;

    private final Graph graph;
    private final Threader threader;
    private final KmerSink sink;
    private final int k;

    /** By read position: whether the k-mer that starts there is in the graph. */
    private final boolean[] known = new boolean[Read.MAX_BASES];

    private final int[] mismatchPositions = new int[Read.MAX_BASES];
    private final int[] graphBases = new int[Read.MAX_BASES];
    private int mismatches;

    Rescue(Graph graph, SeedIndex index, KmerSink sink) {
        this.graph = graph;
        this.sink = sink;
        threader = new Threader(graph, index);
        k = graph.k();
    }

    void add(Fragment fragment) {
        for (int part = 0; part < fragment.parts(); part++) {
            add(fragment.part(part));
        }
    }

    private void add(Read read) {
        int steps = threader.thread(read);
        int kmers = read.length() - (k - 1);
        if (steps == 0) {
            sink.add(read, 0, read.length(), Read.POOR);
            return;
        }
        boolean relative = findMismatches(read, steps);
        int threaded = 0;
        for (int step = 0; step < steps; step++) {
            threaded += threader.end(step) - threader.start(step) - (k - 1);
        }
        if (threaded == kmers && !relative) {
            return;
        }
        Arrays.fill(known, 0, kmers, false);
        for (int step = 0; step < steps; step++) {
            Arrays.fill(known, threader.start(step), threader.end(step) - (k - 1), true);
        }
        for (int i = 0; i < mismatches; i++) {
            int position = mismatchPositions[i];
            if (relative && read.grade(position) == Read.GOOD) {
                Arrays.fill(known, Math.max(0, position - (k - 1)), position + 1, false);
            } else {
                read.set(position, graphBases[i], Read.GOOD);
            }
        }
        addUnknownKmers(read, kmers);
    }

    /** Lists the mismatches, and returns whether the read is a relative's. In a bad read, even good calls are doubted. */
    private boolean findMismatches(Read read, int steps) {
        mismatches = 0;
        int wellCalled = 0;
        for (int step = 0, compared = 0; step < steps; compared = threader.end(step++)) {
            for (int at = Math.max(compared, threader.start(step)); at < threader.end(step); at += 32) {
                for (long bits = threader.mismatches(read, step, at); bits != 0; bits &= bits - 1) {
                    int position = at + Long.numberOfTrailingZeros(bits) / 2;
                    wellCalled += read.grade(position) == Read.GOOD ? 1 : 0;
                    graphBases[mismatches] =
                            graph.sequences().base(threader.node(step), position - threader.diagonal(step));
                    mismatchPositions[mismatches++] = position;
                }
            }
        }
        return wellCalled >= MIN_VARIANTS + (mismatches - wellCalled);
    }

    private void addUnknownKmers(Read read, int kmers) {
        for (int start = 0, end; start < kmers; start = end + 1) {
            end = start;
            while (end < kmers && !known[end]) {
                end++;
            }
            if (end > start) {
                sink.add(read, start, end + k - 1, Read.POOR);
            }
        }
    }
}
