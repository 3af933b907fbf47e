package weft.assess;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The truth about one contig.
 *
 * @param blocks its chain of alignments, cut at each extensive misassembly
 * @param breakpoints its extensive misassemblies; none if less than half of it aligns, as in metaQUAST
 * @param alignedBases the contig's bases that the chain covers
 */
public record Label(
        String name,
        int length,
        List<List<Alignment>> blocks,
        List<Breakpoint> breakpoints,
        int localMisassemblies,
        int alignedBases) {

    /**
     * The wrong join lies from {@code start} to {@code end}, which may be equal. Between them is the repeat that both
     * sides share, or sequence that aligns to neither.
     */
    public record Breakpoint(int start, int end, Join kind) {}

    static Label of(String name, int length, NRuns gaps, List<Alignment> alignments) {
        List<List<Alignment>> blocks = new ArrayList<>();
        List<Breakpoint> breakpoints = new ArrayList<>();
        int local = 0;
        int aligned = 0;
        for (Alignment right : Chain.best(alignments, length, gaps)) {
            aligned += right.length();
            if (blocks.isEmpty()) {
                blocks.add(new ArrayList<>());
            } else {
                Alignment left = blocks.getLast().getLast();
                Join join = gaps.join(left, right);
                aligned -= Math.max(0, left.end() - right.start());
                local += join == Join.LOCAL ? 1 : 0;
                if (join.isExtensive()) {
                    breakpoints.add(new Breakpoint(
                            Math.min(left.end(), right.start()), Math.max(left.end(), right.start()), join));
                    blocks.add(new ArrayList<>());
                }
            }
            blocks.getLast().add(right);
        }
        return new Label(name, length, blocks, 2L * aligned < length ? List.of() : breakpoints, local, aligned);
    }

    public boolean misassembled() {
        return !breakpoints.isEmpty();
    }

    /** Whether its parts come from different genomes. */
    public boolean chimeric() {
        return blocks.stream()
                        .mapToInt(block -> block.getFirst().genome())
                        .distinct()
                        .count()
                > 1;
    }

    /** The index of the genome that most of it comes from, or -1 if none of it aligns. */
    public int genome() {
        Map<Integer, Integer> bases = new TreeMap<>();
        blocks.forEach(block -> block.forEach(part -> bases.merge(part.genome(), part.length(), Integer::sum)));
        return bases.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(-1);
    }
}
