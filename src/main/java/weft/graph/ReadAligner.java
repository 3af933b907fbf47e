package weft.graph;

import weft.seq.Packed;
import weft.seq.Read;
import weft.seq.Sequences;

/** Finds the places where one read fits plain contigs. An instance is refilled for each read. */
final class ReadAligner {
    private static final int MAX_PLACES = 48;

    /** Seeds this frequent were not all held, so which ones were is arbitrary. */
    private static final int MAX_SEED_HITS = SeedIndex.MAX_COPIES / 2;

    /** Once a repeat has filled the places, a seed this rare may still show the read's own copy. */
    private static final int FEW_HITS = 4;

    /** The step between the parts of a read that are seeded while no place fits it well. */
    private static final int RESEED_BASES = 24;

    private static final int MAX_FOLLOWED_MISMATCHES = 1;
    private static final int MAX_INDEL_BASES = 24;

    /** The bases at a read's end that must match again for a clip to count as an indel. */
    private static final int ANCHOR_BASES = 12;

    final Read read = new Read();

    private final Sequences contigs;
    private final Seeder seeder;
    private final Extension extension;
    private final int k;

    /** By place: the oriented contig, the read position of its first base, and the read's aligned part and score. */
    private final int[] oriented = new int[MAX_PLACES + MAX_SEED_HITS + 2 * FEW_HITS];

    private final int[] diagonals = new int[oriented.length];
    private final int[] starts = new int[oriented.length];
    private final int[] ends = new int[oriented.length];
    private final int[] scores = new int[oriented.length];
    private int places;

    /** The fewest well-called mismatches of a place where the contig has room for the whole read. */
    private int fewestMismatches;

    ReadAligner(Sequences contigs, SeedIndex index) {
        this.contigs = contigs;
        k = index.k();
        seeder = new Seeder(index, MAX_SEED_HITS);
        extension = new Extension(contigs);
    }

    int places() {
        return places;
    }

    int oriented(int place) {
        return oriented[place];
    }

    int diagonal(int place) {
        return diagonals[place];
    }

    int score(int place) {
        return scores[place];
    }

    /**
     * A window of a stride's k-mers finds every copy of its bases, wherever each copy's held k-mers fall. A place that was
     * not found has a mismatch in every window tried, so the search ends once a place has fewer than that.
     */
    void align() {
        places = 0;
        fewestMismatches = Integer.MAX_VALUE;
        for (int windows = 1, seed = seeder.next(read, 0, read.length()); seed != Seeder.NO_SEED; windows++) {
            int windowStart = seed;
            for (; seed != Seeder.NO_SEED; seed = seeder.next(read, seed + 1, windowStart + SeedIndex.STRIDE)) {
                int mostHits = places < MAX_PLACES ? MAX_SEED_HITS - 1 : Math.min(FEW_HITS, oriented.length - places);
                for (int hit = 0; hit < seeder.hitCount() && seeder.hitCount() <= mostHits; hit++) {
                    addPlace(seeder.hits().oriented(hit), seed - seeder.hits().offset(hit), seed);
                }
            }
            seed = fewestMismatches < windows
                    ? Seeder.NO_SEED
                    : seeder.next(read, windowStart + RESEED_BASES, read.length());
        }
    }

    /** Takes the place that a merged mate's partner implies, if the partner has just one and both fit well. */
    boolean follow(ReadAligner partner, int fragmentLength) {
        if (partner.places != 1
                || partner.fewestMismatches > MAX_FOLLOWED_MISMATCHES
                || partner.ends[0] < partner.read.length()) {
            return false;
        }
        oriented[0] = partner.oriented[0];
        diagonals[0] = partner.diagonals[0] - (fragmentLength - read.length());
        extension.start(0);
        extension.along(read, 0, read.length(), oriented[0], diagonals[0]);
        starts[0] = 0;
        ends[0] = extension.bestEnd();
        scores[0] = extension.bestScore();
        places = 1;
        return ends[0] == read.length() && extension.wellCalledMismatches() <= MAX_FOLLOWED_MISMATCHES;
    }

    /** Describes a place along its contig's forward strand, with an indel at either end if one explains a clip. */
    void describe(int place, Placement placement) {
        int strand = oriented[place] & 1;
        int forward = oriented[place] ^ strand;
        int length = read.length();
        int diagonal = strand == 0 ? diagonals[place] : mirror(forward, diagonals[place]);
        int start = strand == 0 ? starts[place] : length - ends[place];
        int end = strand == 0 ? ends[place] : length - starts[place];
        placement.contig = forward >> 1;
        placement.readLength = length;
        read.unpack(strand, placement.bases, placement.qualities);
        placement.blocks = 0;
        int shift = indelAfter(strand ^ 1, forward + 1, mirror(forward, diagonal), length - start);
        if (shift != 0) {
            placement.addBlock(0, shift - diagonal, start - Math.max(0, shift));
        }
        placement.addBlock(start, start - diagonal, end - start);
        shift = indelAfter(strand, forward, diagonal, end);
        if (shift != 0) {
            int resumed = end + Math.max(0, shift);
            placement.addBlock(resumed, resumed - diagonal - shift, length - resumed);
        }
    }

    /** The change of diagonal, positive for an insertion, that aligns the rest of a clipped read; else 0. */
    private int indelAfter(int strand, int contig, int diagonal, int clipStart) {
        int length = read.length();
        for (int size = 1; size <= MAX_INDEL_BASES && length - clipStart >= ANCHOR_BASES; size++) {
            for (int shift = -size; shift <= size; shift += 2 * size) {
                int resumed = clipStart + Math.max(0, shift);
                if (length - resumed >= ANCHOR_BASES && length - diagonal - shift <= contigs.length(contig >> 1)) {
                    long rest = contigs.word(contig, length - ANCHOR_BASES - diagonal - shift);
                    if (((rest ^ read.bases(strand, length - ANCHOR_BASES)) & Packed.mask(ANCHOR_BASES)) == 0) {
                        extension.start(resumed);
                        extension.along(read, strand, length, contig, diagonal + shift);
                        if (extension.bestEnd() == length) {
                            return shift;
                        }
                    }
                }
            }
        }
        return 0;
    }

    /** Extends a seed unless its place is known. */
    private void addPlace(int contig, int diagonal, int seed) {
        for (int place = 0; place < places; place++) {
            if (oriented[place] == contig && diagonals[place] == diagonal && seed + k <= ends[place]) {
                return;
            }
        }
        int length = read.length();
        extension.start(seed + k);
        extension.along(read, 0, length, contig, diagonal);
        ends[places] = extension.bestEnd();
        scores[places] = k + extension.bestScore();
        int mismatches = extension.wellCalledMismatches();
        extension.start(length - seed);
        extension.along(read, 1, length, contig ^ 1, mirror(contig, diagonal));
        starts[places] = length - extension.bestEnd();
        scores[places] += extension.bestScore();
        oriented[places] = contig;
        diagonals[places] = diagonal;
        if (diagonal <= 0 && (long) diagonal + contigs.length(contig >> 1) >= length) {
            fewestMismatches = Math.min(fewestMismatches, mismatches + extension.wellCalledMismatches());
        }
        places++;
    }

    /** The diagonal as seen from the other strand of both read and contig. */
    private int mirror(int contig, int diagonal) {
        return read.length() - diagonal - contigs.length(contig >> 1);
    }
}
