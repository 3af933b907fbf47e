package weft.assess;

import java.util.Locale;

/** What lies between two neighbouring alignments of a contig, in metaQUAST's terms. */
public enum Join {
    /** They follow each other, but for an indel or a scaffold's gap. */
    CONSISTENT,
    /** A local misassembly, which does not make a contig misassembled. */
    LOCAL,
    RELOCATION,
    INVERSION,
    TRANSLOCATION,
    /** metaQUAST's interspecies translocation. Two strains count as two genomes. */
    BETWEEN_GENOMES;

    /** metaQUAST 5.3's defaults for the least displacement of each kind. */
    private static final int LOCAL_BASES = 200;

    private static final int EXTENSIVE_BASES = 1000;
    /** How wrong the length of a run of Ns may be. */
    private static final int SCAFFOLD_GAP_BASES = 10_000;

    /** @param overGap whether a run of Ns lies between the two */
    static Join of(Alignment left, Alignment right, boolean overGap) {
        if (left.genome() != right.genome()) {
            return BETWEEN_GENOMES;
        }
        if (left.replicon().index() != right.replicon().index()) {
            return TRANSLOCATION;
        }
        if (left.reverse() != right.reverse()) {
            return INVERSION;
        }
        int displacement = left.displacement(right);
        if (displacement < LOCAL_BASES || (overGap && displacement <= SCAFFOLD_GAP_BASES)) {
            return CONSISTENT;
        }
        return displacement > EXTENSIVE_BASES ? RELOCATION : LOCAL;
    }

    public boolean isExtensive() {
        return this != CONSISTENT && this != LOCAL;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
