package weft.train;

import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weft.evaluate.PlacementSource;
import weft.graph.Placement;
import weft.seq.Sequences;

/** Makes the threader's placements look like those that users bring, without running their mappers. */
enum Mapping {
    /** As they are, which is much as BWA and minimap2 have them. */
    LOCAL,
    /** As bowtie2 has them by default: a read is placed whole or not at all. */
    END_TO_END,
    /** As if the reads had no mates. */
    SINGLE;

    String label() {
        return this == LOCAL ? "threader" : name().toLowerCase(Locale.ROOT);
    }

    /** The source must hand over a fragment's mates one after the other. */
    PlacementSource apply(PlacementSource threader, Sequences contigs) {
        return consumers -> threader.feed(() -> switch (this) {
            case LOCAL -> consumers.get();
            case END_TO_END -> new EndToEnd(contigs, consumers.get());
            case SINGLE -> ((Consumer<Placement>) read -> read.mateContig = Placement.SINGLE).andThen(consumers.get());
        });
    }

    private static final class EndToEnd implements Consumer<Placement> {
        /** bowtie2's penalties: a read may lose 0.6 a base, 2 to 6 for a mismatch by its quality, and 5 to open a gap. */
        private static final float ALLOWED_PER_BASE = 0.6f;

        private static final int GAP = 5;
        private static final int GAP_BASE = 3;

        private final Sequences contigs;
        private final Consumer<Placement> next;
        private final byte[] codes = new byte[Placement.MAX_READ_BASES];
        private @Nullable Placement firstMate;

        EndToEnd(Sequences contigs, Consumer<Placement> next) {
            this.contigs = contigs;
            this.next = next;
        }

        @Override
        public void accept(Placement read) {
            Placement mate = firstMate;
            firstMate = mate == null && read.mateContig >= 0 ? read : null;
            if (mate != null) {
                boolean mateFits = fits(mate);
                boolean readFits = fits(read);
                pass(mate, mateFits, readFits);
                pass(read, readFits, mateFits);
            } else if (read.mateContig < 0) {
                pass(read, fits(read), true);
            }
        }

        private void pass(Placement read, boolean fits, boolean mateFits) {
            if (fits) {
                read.mateContig = mateFits ? read.mateContig : Placement.MATE_UNPLACED;
                next.accept(read);
            }
        }

        /** Each base outside the blocks is charged as inserted, which is about what its mismatches would cost. */
        private boolean fits(Placement read) {
            int penalty = GAP * (read.blocks - 1) + GAP_BASE * read.readLength;
            for (int block = 0; block < read.blocks; block++) {
                contigs.read(2 * read.contig, read.blockContigStart[block], read.blockLength[block], codes, 0);
                for (int i = 0, at = read.blockReadStart[block]; i < read.blockLength[block]; i++, at++) {
                    penalty += read.bases[at] == codes[i] ? 0 : 2 + read.qualities[at] / 10;
                }
                penalty -= GAP_BASE * read.blockLength[block];
            }
            return penalty <= ALLOWED_PER_BASE * (read.readLength + 1);
        }
    }
}
