package weft.evaluate;

import htsjdk.samtools.BAMRecord;
import htsjdk.samtools.CigarElement;
import htsjdk.samtools.CigarOperator;
import htsjdk.samtools.SAMException;
import htsjdk.samtools.SAMFlag;
import htsjdk.samtools.SAMRecord;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import weft.graph.Placement;
import weft.seq.Bases;
import weft.seq.Packed;
import weft.seq.Sequences;

/**
 * Turns SAM records into placements, for one thread. Only the mandatory fields are read, and of the flags neither
 * "proper pair" nor anything else that is a mapper's opinion.
 */
final class RecordConverter {
    /** Each read counts once, by its primary record. */
    private static final int IGNORED_FLAGS = SAMFlag.SECONDARY_ALIGNMENT.intValue()
            | SAMFlag.SUPPLEMENTARY_ALIGNMENT.intValue()
            | SAMFlag.READ_FAILS_VENDOR_QUALITY_CHECK.intValue()
            | SAMFlag.DUPLICATE_READ.intValue();

    /** Mappers give 0 to a read with two equally good places, and bowtie2 also 1. */
    private static final int MAX_AMBIGUOUS_MAPPING_QUALITY = 1;

    private static final byte ASSUMED_BASE_QUALITY = 30;

    /** BAM packs two bases in a byte, the first one high. Here are their codes, the first one low. */
    private static final int[] CODE_PAIRS = IntStream.range(0, 256)
            .map(pair -> codeOfNibble(pair >> 4) | codeOfNibble(pair & 15) << 8)
            .toArray();

    private final Sequences contigs;
    private final int[] contigOfReference;
    private final MateRescue mateRescue;

    /** @param contigOfReference for each sequence of the file's header its contig, or -1 */
    RecordConverter(Sequences contigs, int[] contigOfReference) {
        this.contigs = contigs;
        this.contigOfReference = contigOfReference;
        mateRescue = new MateRescue(contigs);
    }

    /** Fills in all but the library, and returns whether the record places a read on one of the contigs. */
    boolean convert(SAMRecord record, Placement read) {
        if (record.getReadLength() > Placement.MAX_READ_BASES) {
            throw new SAMException("the read has " + record.getReadLength()
                    + " bases. Weft evaluates short reads, of up to " + Placement.MAX_READ_BASES + " bases");
        }
        if ((record.getFlags() & IGNORED_FLAGS) != 0 || record.getReadLength() == 0) {
            return false;
        }
        read.rescued = record.getReadUnmappedFlag();
        read.contig = contigOf(read.rescued ? record.getMateReferenceIndex() : record.getReferenceIndex());
        if (read.contig < 0 || (read.rescued && (!record.getReadPairedFlag() || record.getMateUnmappedFlag()))) {
            return false;
        }
        read.readLength = record.getReadLength();
        read.blocks = 0;
        if (!read.rescued && !readBlocks(record, read)) {
            return false;
        }
        if (!(record instanceof BAMRecord packed && unpackBases(packed, read))) {
            readBases(record, read);
        }
        read.lot = Packed.hash(record.getReadName().hashCode());
        read.reverse = record.getReadNegativeStrandFlag();
        read.ambiguous = !read.rescued && record.getMappingQuality() <= MAX_AMBIGUOUS_MAPPING_QUALITY;
        readMate(record, read);
        return !read.rescued || rescue(read);
    }

    private boolean rescue(Placement read) {
        if (read.reverse == read.mateReverse) {
            read.reverse = !read.reverse;
            Bases.reverseComplement(read.bases, 0, read.readLength);
            ArrayUtils.reverse(read.qualities, 0, read.readLength);
        }
        return mateRescue.place(read);
    }

    private static int codeOfNibble(int nibble) {
        return Bases.code((byte) "=ACMGRSVTWYHKDBN".charAt(nibble));
    }

    private int contigOf(int reference) {
        return reference < 0 ? -1 : contigOfReference[reference];
    }

    /** What hangs over the contig's end, as some mappers allow, is left out. Returns whether anything is left. */
    private boolean readBlocks(SAMRecord record, Placement read) {
        int contigLength = contigs.length(read.contig);
        long inContig = record.getAlignmentStart() - 1L;
        long inRead = 0;
        for (CigarElement element : record.getCigar()) {
            CigarOperator operator = element.getOperator();
            int length = element.getLength();
            if (operator.consumesReadBases() && inRead + length > read.readLength) {
                throw new SAMException("its CIGAR is longer than its sequence");
            }
            if (operator.isAlignment() && length > 0 && inContig >= 0 && inContig < contigLength) {
                read.addBlock((int) inRead, (int) inContig, (int) Math.min(length, contigLength - inContig));
            }
            inRead += operator.consumesReadBases() ? length : 0;
            inContig += operator.consumesReferenceBases() ? length : 0;
        }
        if (read.blocks > 0 && inRead < read.readLength) {
            throw new SAMException("its CIGAR is shorter than its sequence");
        }
        return read.blocks > 0;
    }

    /** Unpacks a BAM record's own bytes, which spares two copies of each read. Returns whether that will do. */
    private static boolean unpackBases(BAMRecord record, Placement read) {
        byte[] data = record.getVariableBinaryRepresentation();
        if (data == null) {
            return false;
        }
        int basesStart = record.getReadNameLength() + 1 + Integer.BYTES * record.getCigarLength();
        int pairs = (read.readLength + 1) / 2;
        int anyUnknown = 0;
        for (int i = 0; i < pairs; i++) {
            int codes = CODE_PAIRS[data[basesStart + i] & 0xff];
            read.bases[2 * i] = (byte) codes;
            read.bases[2 * i + 1] = (byte) (codes >> 8);
            anyUnknown |= 2 * i + 1 < read.readLength ? codes : codes & 0xff;
        }
        System.arraycopy(data, basesStart + pairs, read.qualities, 0, read.readLength);
        return (anyUnknown & (Bases.N << 8 | Bases.N)) == 0 && read.qualities[0] >= 0;
    }

    private void readBases(SAMRecord record, Placement read) {
        byte[] letters = record.getReadBases();
        int anyUnknown = 0;
        for (int i = 0; i < letters.length; i++) {
            read.bases[i] = Bases.code(letters[i]);
            anyUnknown |= read.bases[i];
        }
        if (anyUnknown >= Bases.N) {
            restoreEqualBases(letters, read);
        }
        byte[] qualities = record.getBaseQualities();
        if (qualities.length == 0) {
            Arrays.fill(read.qualities, 0, letters.length, ASSUMED_BASE_QUALITY);
        } else if (qualities.length == letters.length) {
            System.arraycopy(qualities, 0, read.qualities, 0, letters.length);
        } else {
            throw new SAMException("its sequence and its qualities differ in length");
        }
    }

    /** SAM lets "=" stand for the reference's base. */
    private void restoreEqualBases(byte[] letters, Placement read) {
        for (int block = 0; block < read.blocks; block++) {
            for (int i = 0; i < read.blockLength[block]; i++) {
                if (letters[read.blockReadStart[block] + i] == '=') {
                    read.bases[read.blockReadStart[block] + i] =
                            (byte) contigs.base(2 * read.contig, read.blockContigStart[block] + i);
                }
            }
        }
    }

    private void readMate(SAMRecord record, Placement read) {
        if (!record.getReadPairedFlag()) {
            read.mateContig = Placement.SINGLE;
            return;
        }
        int mateContig = record.getMateUnmappedFlag() ? -1 : contigOf(record.getMateReferenceIndex());
        read.mateContig = mateContig < 0 ? Placement.MATE_UNPLACED : mateContig;
        read.mateReverse = record.getMateNegativeStrandFlag();
        read.mateStart = record.getMateAlignmentStart() - 1;
        // A record does not say where its mate ends, but the template's length does when the mate is its far end.
        int start = record.getAlignmentStart() - 1;
        int templateEnd = start + record.getInferredInsertSize();
        boolean endsTemplate =
                mateContig == read.contig && !read.reverse && templateEnd > Math.max(start, read.mateStart);
        read.mateEnd = endsTemplate ? templateEnd : read.mateStart + read.readLength;
    }
}
