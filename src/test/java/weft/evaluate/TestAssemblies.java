package weft.evaluate;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import weft.graph.Placement;
import weft.run.Scope;
import weft.run.Workers;
import weft.seq.Bases;
import weft.seq.Packed;
import weft.seq.Sequences;

/** Random contigs, and placements on them. */
final class TestAssemblies {
    /** A read that matches {@code [start, start + length)} of a contig exactly. */
    record Read(int contig, int start, int length, boolean reverse, int mateContig, int mateStart, int mateLength) {
        static Read single(int contig, int start, int length) {
            return new Read(contig, start, length, false, Placement.SINGLE, 0, 0);
        }

        /** Both mates of the fragment {@code [start, end)}. */
        static List<Read> pair(int contig, int start, int end, int length) {
            return List.of(
                    new Read(contig, start, length, false, contig, end - length, length),
                    new Read(contig, end - length, length, true, contig, start, length));
        }

        Placement on(Sequences contigs) {
            Placement read = new Placement();
            fill(read, contigs);
            return read;
        }

        void fill(Placement read, Sequences contigs) {
            read.contig = contig;
            read.reverse = reverse;
            read.lot = Packed.hash((long) Math.min(start, mateStart) << 32 | Math.max(start, mateStart));
            read.readLength = length;
            contigs.read(2 * contig, start, length, read.bases, 0);
            Arrays.fill(read.qualities, (byte) 35);
            read.blocks = 0;
            read.addBlock(0, start, length);
            read.mateContig = mateContig;
            read.mateStart = mateStart;
            read.mateEnd = mateStart + mateLength;
            read.mateReverse = !reverse;
        }
    }

    private TestAssemblies() {}

    static byte[] randomCodes(int length, Random random) {
        byte[] codes = new byte[length];
        for (int i = 0; i < length; i++) {
            codes[i] = (byte) random.nextInt(4);
        }
        return codes;
    }

    static String randomLetters(int length, Random random) {
        return new String(Bases.decode(randomCodes(length, random)), StandardCharsets.US_ASCII);
    }

    static Sequences contigs(Scope scope, byte[]... codes) {
        Sequences contigs = new Sequences(scope);
        for (byte[] contig : codes) {
            contigs.add(contig, contig.length);
        }
        return contigs;
    }

    static Evidence evidence(Sequences contigs, List<Read> reads, int threads, Scope scope) {
        Workers workers = new Workers(threads);
        PlacementSource source = consumers -> workers.forRanges(reads.size(), 64, consumers, (consumer, from, to) -> {
            feed(reads.subList((int) from, (int) to), contigs, consumer);
        });
        return new Evidence(contigs, source, workers, scope);
    }

    private static void feed(List<Read> reads, Sequences contigs, Consumer<Placement> consumer) {
        Placement placement = new Placement();
        for (Read read : reads) {
            read.fill(placement, contigs);
            consumer.accept(placement);
        }
    }
}
