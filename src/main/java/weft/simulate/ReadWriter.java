package weft.simulate;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.SplittableRandom;
import weft.run.Gzip;
import weft.run.InputException;
import weft.run.Progress;
import weft.run.Units;
import weft.run.Workers;

/**
 * Simulates a library into two FASTQ streams. Pairs are made in batches, each from its own seed and compressed as a
 * gzip member of its own, so all threads work and the bytes do not depend on their number.
 */
final class ReadWriter {
    /** Far more than any run of an instrument, so beyond it a depth is a slip. */
    private static final long MAX_PAIRS = 100_000_000_000L;

    private static final int BATCH_PAIRS = 2048;
    /** The name, the plus sign, the line ends, and what the instrument writes past them. */
    private static final int MAX_FRAME_BYTES = 32;

    private final Sequencing sequencing;
    private final Molecules molecules;
    private final long seed;

    ReadWriter(Community community, Sequencing sequencing, long seed) {
        this.sequencing = sequencing;
        this.seed = seed;
        molecules = new Molecules(community, sequencing, seed);
        if (pairs() == 0 || pairs() > MAX_PAIRS) {
            throw new InputException(Units.format(
                    "these genomes and depths make %,d read pairs: there must be from 1 to %,d", pairs(), MAX_PAIRS));
        }
    }

    long pairs() {
        return molecules.pairs();
    }

    void write(OutputStream first, OutputStream second, boolean gzip, Workers workers, Progress progress) {
        progress.expect(pairs());
        workers.mapOrdered(
                pairs(),
                BATCH_PAIRS,
                Batch::new,
                (batch, from, to) -> {
                    batch.fill(from, (int) (to - from));
                    progress.advance(to - from);
                    return new byte[][] {batch.take(0, gzip), batch.take(1, gzip)};
                },
                mates -> {
                    try {
                        first.write(mates[0]);
                        second.write(mates[1]);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                });
    }

    private final class Batch {
        private final int readLength = sequencing.readLength();
        private final Instrument instrument = new Instrument(sequencing);
        private final byte[] molecule = new byte[Sequencing.MAX_INSERT];
        private final long[] moleculeSeeds = new long[BATCH_PAIRS];
        private final byte[][] text = new byte[2][BATCH_PAIRS * (2 * readLength + MAX_FRAME_BYTES)];
        private int used;

        void fill(long firstPair, int count) {
            SplittableRandom random = new SplittableRandom(new SplittableRandom(seed).nextLong() + firstPair);
            used = 0;
            for (int i = 0; i < count; i++) {
                boolean duplicate =
                        i > 0 && random.nextDouble() < sequencing.artefacts().duplicates();
                moleculeSeeds[i] = duplicate ? moleculeSeeds[random.nextInt(i)] : random.nextLong();
                int bases = molecules.draw(moleculeSeeds[i], molecule);
                byte[] name = ("@r" + (firstPair + i) + "/1\n").getBytes(StandardCharsets.US_ASCII);
                int lettersAt = used + name.length;
                int qualitiesAt = lettersAt + readLength + 3;
                for (int mate = 0; mate < 2; mate++) {
                    byte[] out = text[mate];
                    System.arraycopy(name, 0, out, used, name.length);
                    out[lettersAt - 2] = (byte) ('1' + mate);
                    instrument.read(molecule, bases, mate, random, out, lettersAt, qualitiesAt);
                    out[qualitiesAt - 3] = '\n';
                    out[qualitiesAt - 2] = '+';
                    out[qualitiesAt - 1] = '\n';
                    out[qualitiesAt + readLength] = '\n';
                }
                used = qualitiesAt + readLength + 1;
            }
        }

        byte[] take(int mate, boolean gzip) {
            return gzip ? Gzip.member(text[mate], used) : Arrays.copyOf(text[mate], used);
        }
    }
}
