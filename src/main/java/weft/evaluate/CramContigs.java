package weft.evaluate;

import htsjdk.samtools.SAMException;
import htsjdk.samtools.SAMSequenceRecord;
import htsjdk.samtools.cram.ref.CRAMReferenceSource;
import htsjdk.samtools.util.StringUtil;

/** Gives CRAM its reference from the contigs at hand, so that it never looks for one on disk or on the network. */
record CramContigs(ContigFile contigs) implements CRAMReferenceSource {
    @Override
    public byte[] getReferenceBases(SAMSequenceRecord reference, boolean tryNameVariants) {
        return getReferenceBasesByRegion(reference, 0, reference.getSequenceLength());
    }

    @Override
    public byte[] getReferenceBasesByRegion(SAMSequenceRecord reference, int start, int count) {
        int contig = contigs.indexOf(reference.getSequenceName());
        if (contig < 0) {
            throw new SAMException("CRAM cannot be read without all its contigs, and " + contigs.path() + " lacks "
                    + reference.getSequenceName());
        }
        int length = contigs.sequences().length(contig);
        byte[] letters = contigs.letters(contig, Math.min(start, length), (int) Math.min(length, (long) start + count));
        StringUtil.toUpperCase(letters);
        return letters;
    }
}
