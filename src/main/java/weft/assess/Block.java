package weft.assess;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A correct stretch of a contig.
 *
 * @param creditedBases the genome bases that it covers and no longer block does, so repeating sequence gains nothing
 */
record Block(List<Alignment> alignments, int creditedBases) {
    static List<Block> credit(List<Label> labels) {
        List<List<Alignment>> longestFirst = labels.stream()
                .flatMap(label -> label.blocks().stream())
                .sorted(Comparator.comparingInt(
                        parts -> parts.getFirst().start() - parts.getLast().end()))
                .toList();
        Map<References.Replicon, BitSet> covered = new HashMap<>();
        List<Block> blocks = new ArrayList<>();
        for (List<Alignment> parts : longestFirst) {
            int credited = 0;
            for (Alignment part : parts) {
                BitSet bases = covered.computeIfAbsent(part.replicon(), replicon -> new BitSet(replicon.length()));
                int from = part.repliconStart();
                int to = part.repliconEnd();
                credited += to - from - bases.get(from, to).cardinality();
                bases.set(from, to);
            }
            blocks.add(new Block(parts, credited));
        }
        return blocks;
    }

    int genome() {
        return alignments.getFirst().genome();
    }
}
