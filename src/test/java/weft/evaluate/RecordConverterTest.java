package weft.evaluate;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import htsjdk.samtools.SAMFileHeader;
import htsjdk.samtools.SAMRecord;
import htsjdk.samtools.SAMSequenceRecord;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.graph.Placement;
import weft.run.MemoryBudget;
import weft.run.Scope;
import weft.run.Units;
import weft.seq.Bases;
import weft.seq.Sequences;

class RecordConverterTest {
    private final Scope scope = new MemoryBudget(Units.MIB).scope();
    private final Sequences contigs = TestAssemblies.contigs(scope, TestAssemblies.randomCodes(3000, new Random(1)));
    private final Placement read = new Placement();

    @AfterEach
    void free() {
        scope.close();
    }

    /** bowtie2 stores an unmapped read as it was sequenced, and BWA on its mate's strand. */
    @ParameterizedTest
    @CsvSource({"false,false", "false,true", "true,false", "true,true"})
    void anUnmappedReadIsFoundBesideItsMateAndClipped(boolean mateReverse, boolean storedReverse) {
        assertTrue(convert(mateReverse ? 1200 : 800, mateReverse, storedReverse));
        Footprint footprint = new Footprint();
        assertTrue(new Realigner(contigs).realign(read, footprint));
        assertEquals(List.of(1000, 1040, 60), List.of(footprint.start, footprint.end, footprint.rightClipBases));
        assertEquals(!mateReverse, read.reverse);
    }

    @Test
    void itIsNotSoughtBehindItsMateOrFarFromIt() {
        assertFalse(convert(1200, false, false));
        assertFalse(convert(2500, true, false));
    }

    /** An unmapped read that faces its mate, and of which 40 bases match at position 1,000. */
    private boolean convert(int mateStart, boolean mateReverse, boolean storedReverse) {
        byte[] codes = new byte[100];
        contigs.read(0, 1000, codes.length, codes, 0);
        for (int i = 40; i < codes.length; i++) {
            codes[i] ^= 1;
        }
        if (storedReverse == mateReverse) {
            Bases.reverseComplement(codes, 0, codes.length);
        }
        SAMFileHeader header = new SAMFileHeader();
        header.addSequence(new SAMSequenceRecord("contig", contigs.length(0)));
        SAMRecord record = new SAMRecord(header);
        record.setReadName("read");
        record.setReadString(new String(Bases.decode(codes), US_ASCII));
        record.setReadPairedFlag(true);
        record.setReadUnmappedFlag(true);
        record.setReadNegativeStrandFlag(storedReverse);
        record.setMateReferenceIndex(0);
        record.setMateAlignmentStart(mateStart + 1);
        record.setMateNegativeStrandFlag(mateReverse);
        return new RecordConverter(contigs, new int[] {0}).convert(record, read);
    }
}
