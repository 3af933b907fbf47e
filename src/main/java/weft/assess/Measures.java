package weft.assess;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/** The figures of an assembly, or of its share of some genomes. */
final class Measures {
    /** Binners take contigs from this length. */
    private static final int BINNABLE_BASES = 2500;
    /** The MetaVelvet-DL paper also looks at so many of the longest contigs. */
    private static final int LONGEST = 500;

    private final SequencedMap<String, Number> figures = new LinkedHashMap<>();

    private Measures() {}

    /** By name, in the order of the tables' columns. Counts are whole numbers, and shares are percentages. */
    static SequencedMap<String, Number> of(List<Label> contigs, List<Block> blocks, long genomeBases) {
        Measures measures = new Measures();
        Lengths lengths = new Lengths(contigs.stream().mapToInt(Label::length));
        Lengths credited = new Lengths(blocks.stream().mapToInt(Block::creditedBases));
        measures.size(contigs, lengths);
        measures.recovery(credited, genomeBases);
        measures.misassemblies(contigs);
        measures.accuracy(contigs, blocks, credited.total());
        return measures.figures;
    }

    private void size(List<Label> contigs, Lengths lengths) {
        figures.put("contigs", contigs.size());
        figures.put("total_bases", lengths.total());
        figures.put("longest", lengths.lengthAt(0));
        figures.put("n50", lengths.lengthAt(lengths.total() / 2.0));
    }

    private void recovery(Lengths credited, long genomeBases) {
        ratio("genome_fraction", 100.0 * credited.total(), genomeBases);
        ratio("binnable_fraction", 100.0 * credited.totalFrom(BINNABLE_BASES), genomeBases);
        figures.put("nga50", credited.lengthAt(genomeBases / 2.0));
        figures.put("aunga", Math.round(credited.sumOfSquares() / genomeBases));
    }

    private void misassemblies(List<Label> contigs) {
        List<Join> kinds = contigs.stream()
                .flatMap(contig -> contig.breakpoints().stream())
                .map(Label.Breakpoint::kind)
                .toList();
        figures.put("misassemblies", kinds.size());
        for (Join kind : Join.values()) {
            if (kind.isExtensive()) {
                figures.put(kind.label(), Collections.frequency(kinds, kind));
            }
        }
        figures.put("local_misassemblies", sum(contigs, Label::localMisassemblies));
        List<Label> longest = contigs.stream()
                .sorted(Comparator.comparingInt(Label::length).reversed())
                .limit(LONGEST)
                .toList();
        shares("", contigs);
        shares("top" + LONGEST + "_", longest);
    }

    private void shares(String prefix, List<Label> contigs) {
        share(prefix + "misassembled", contigs, Label::misassembled);
        share(prefix + "chimeric", contigs, Label::chimeric);
    }

    private void share(String name, List<Label> contigs, Predicate<Label> faulty) {
        List<Label> found = contigs.stream().filter(faulty).toList();
        figures.put(name + "_contigs", found.size());
        ratio(name + "_length_pct", 100.0 * sum(found, Label::length), sum(contigs, Label::length));
    }

    private void accuracy(List<Label> contigs, List<Block> blocks, long creditedBases) {
        List<Alignment> used =
                blocks.stream().flatMap(block -> block.alignments().stream()).toList();
        long usedBases = sum(used, Alignment::length);
        ratio("mismatches_per_100kb", 1e5 * sum(used, Alignment::mismatches), usedBases);
        ratio("indels_per_100kb", 1e5 * sum(used, Alignment::indels), usedBases);
        ratio("duplication", (double) sum(contigs, Label::alignedBases), creditedBases);
        figures.put("unaligned_bases", sum(contigs, contig -> contig.length() - contig.alignedBases()));
    }

    private void ratio(String name, double part, long whole) {
        figures.put(name, whole == 0 ? 0 : Math.round(1e3 * part / whole) / 1e3);
    }

    private static <T> long sum(List<T> items, ToIntFunction<T> value) {
        return items.stream().mapToLong(value::applyAsInt).sum();
    }
}
