package weft.evaluate;

import java.util.LinkedHashMap;
import java.util.Map;

/** The findings on a set of contigs, summed: the whole assembly, or one bin. */
final class ContigTotals {
    long contigs;
    long bases;
    long judged;
    long judgedBases;
    long misassembled;
    long misassembledBases;
    long breakpoints;

    void add(int contig, Findings findings) {
        int length = findings.evidence().contigs.length(contig);
        contigs++;
        bases += length;
        if (findings.reasonUnjudged(contig) == null) {
            judged++;
            judgedBases += length;
            if (findings.isMisassembled(contig)) {
                misassembled++;
                misassembledBases += length;
                breakpoints += findings.calls(contig).size();
            }
        }
    }

    /** By the names that summary.json and bins.tsv give them. */
    Map<String, Long> figures() {
        Map<String, Long> figures = new LinkedHashMap<>();
        figures.put("contigs", contigs);
        figures.put("bases", bases);
        figures.put("judged_contigs", judged);
        figures.put("judged_bases", judgedBases);
        figures.put("misassembled_contigs", misassembled);
        figures.put("misassembled_bases", misassembledBases);
        figures.put("breakpoints", breakpoints);
        return figures;
    }
}
