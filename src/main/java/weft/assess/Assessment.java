package weft.assess;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weft.assess.References.Genome;

/**
 * One assembly's measures: overall, by genome and by depth band. A block counts for the genome that it lies on. A
 * contig, with its misassemblies, counts for the genome that most of it comes from, so the parts add up to the whole.
 */
public final class Assessment {
    /** The measures of one genome, or of the genomes in one depth band. */
    public record Part(String name, List<Genome> genomes, SequencedMap<String, Number> measures) {
        /** The mean over the genomes' bases, to two decimals. NaN where it is not known. */
        double depth() {
            double sequenced = genomes.stream()
                    .mapToDouble(genome -> genome.depth() * genome.length())
                    .sum();
            return Math.rint(100 * sequenced / bases(genomes)) / 100;
        }
    }

    /** The bands' lower ends. Assembly changes most between 1x and 10x. */
    private static final List<Integer> BAND_STARTS = List.of(0, 1, 2, 4, 8, 16, 64);

    private final String name;
    private final List<Label> labels;
    private final List<Genome> genomes;
    private final List<Block> blocks;
    private final SequencedMap<String, Number> overall;

    public Assessment(String name, List<Label> labels, References references) {
        this.name = name;
        this.labels = labels;
        genomes = references.genomes();
        blocks = Block.credit(labels);
        overall = Measures.of(labels, blocks, bases(genomes));
    }

    public String name() {
        return name;
    }

    public List<Label> labels() {
        return labels;
    }

    public SequencedMap<String, Number> overall() {
        return overall;
    }

    public List<Part> byGenome() {
        return parts(genomes.stream().map(Genome::name).toList(), genome -> genome);
    }

    /** Leaves out empty bands, and genomes of unknown depth. */
    public List<Part> byDepth() {
        List<String> names = IntStream.range(0, BAND_STARTS.size())
                .mapToObj(band -> BAND_STARTS.get(band)
                        + (band + 1 < BAND_STARTS.size() ? "-" + BAND_STARTS.get(band + 1) + "x" : "x+"))
                .toList();
        return parts(names, genome -> {
            double depth = genomes.get(genome).depth();
            return (int) BAND_STARTS.stream().filter(start -> depth >= start).count() - 1;
        });
    }

    /** @param partOf the part of each genome, or -1 for none */
    private List<Part> parts(List<String> names, IntUnaryOperator partOf) {
        Map<Integer, List<Genome>> members = IntStream.range(0, genomes.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        partOf::applyAsInt, Collectors.mapping(genomes::get, Collectors.toList())));
        Map<Integer, List<Label>> contigs = labels.stream()
                .filter(label -> label.alignedBases() > 0)
                .collect(Collectors.groupingBy(label -> partOf.applyAsInt(label.genome())));
        Map<Integer, List<Block>> stretches =
                blocks.stream().collect(Collectors.groupingBy(block -> partOf.applyAsInt(block.genome())));
        List<Part> parts = new ArrayList<>();
        for (int part = 0; part < names.size(); part++) {
            List<Genome> own = members.get(part);
            if (own != null) {
                parts.add(new Part(
                        names.get(part),
                        own,
                        Measures.of(
                                contigs.getOrDefault(part, List.of()),
                                stretches.getOrDefault(part, List.of()),
                                bases(own))));
            }
        }
        return parts;
    }

    Lengths contigLengths(boolean withChimeric) {
        return new Lengths(labels.stream()
                .filter(label -> withChimeric || !label.chimeric())
                .mapToInt(Label::length));
    }

    Lengths blockLengths() {
        return new Lengths(blocks.stream().mapToInt(Block::creditedBases));
    }

    static long bases(List<Genome> genomes) {
        return genomes.stream().mapToLong(Genome::length).sum();
    }
}
