package weft.train;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedMap;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weft.assemble.Assembler;
import weft.assemble.GraphStages;
import weft.assemble.join.Judge;
import weft.assemble.partition.CoverageRule;
import weft.assess.Assessor;
import weft.assess.Label;
import weft.assess.References;
import weft.evaluate.Alignments;
import weft.evaluate.ContigFile;
import weft.evaluate.PlacementSource;
import weft.evaluate.Sites;
import weft.graph.ContigPlacer;
import weft.graph.Graph;
import weft.run.InputException;
import weft.run.Progress;
import weft.run.Run;
import weft.run.Scope;
import weft.seq.FragmentStore;
import weft.seq.Library;
import weft.seq.Sequences;
import weft.simulate.Community;
import weft.simulate.GenomeFolder;
import weft.simulate.Simulation;
import weft.train.TrainingCommunities.Draw;

/**
 * Makes the assemblies that the misassembly model learns from. An assembler errs too seldom to train on, so errors are
 * added in two cheap ways, by the {@link RashJudge} and by the {@link Splicer}. Held-out assemblies get no added errors.
 */
final class Specimens {
    private static final String CONTIGS = "contigs.fa";
    private static final String REFERENCES = "references";
    private static final List<String> READS = List.of("R1.fq.gz", "R2.fq.gz");

    /** Many bring bowtie2's alignments, about as many a local mapper's, and a few bring single reads. */
    private static final List<Mapping> MAPPINGS = List.of(
            Mapping.LOCAL,
            Mapping.LOCAL,
            Mapping.LOCAL,
            Mapping.LOCAL,
            Mapping.LOCAL,
            Mapping.END_TO_END,
            Mapping.END_TO_END,
            Mapping.END_TO_END,
            Mapping.END_TO_END,
            Mapping.END_TO_END,
            Mapping.SINGLE);

    /** Users map to contigs from about these lengths, which decides whether a stray mate is found. */
    private static final int[] SHORTEST_CONTIGS = {200, 200, 500, 500, 500, 1000};

    /** MEGAHIT's first k: a small one makes the short repeats that mislead it. */
    private static final int SMALL_K = 21;

    /** Finished genomes hold every copy of a repeat, as no draft does, and some communities must show that. */
    private static final int COMMUNITIES_PER_FINISHED = 3;

    private final Run run;
    private final Scope scope;
    private final SplittableRandom random;

    /** The contigs live in {@code scope}. A specimen's reads can be fed only while it is being handed over. */
    Specimens(Run run, Scope scope, long seed) {
        this.run = run.quiet();
        this.scope = scope;
        random = new SplittableRandom(seed);
    }

    /** Simulates a community and assembles it. */
    void simulate(Draw draw, Consumer<Specimen> consumer) {
        try (Simulation.Sample sample = draw.simulation().sample(run);
                References references = References.of(sample.community(), run);
                Scope scratch = scope.sibling()) {
            FragmentStore reads = FragmentStore.load(List.of(sample.reads()), run, scratch);
            int k = draw.heldOut() || random.nextBoolean() ? GraphStages.chooseK(reads) : SMALL_K;
            SequencedMap<String, Sequences> assemblies = new LinkedHashMap<>();
            try (Graph graph = GraphStages.build(run, reads, k)) {
                Sequences careful = assemble(
                        reads, graph, new CoverageRule(), draw.heldOut() ? shortestContig() : SHORTEST_CONTIGS[0]);
                if (draw.heldOut()) {
                    assemblies.put(draw.name(), careful);
                } else {
                    addSpliced(draw.name(), careful, assemblies);
                    assemblies.put(draw.name() + " rash", assemble(reads, graph, new RashJudge(), shortestContig()));
                }
            }
            thread(assemblies, new Assessor(run, references).label(List.copyOf(assemblies.values())), reads, consumer);
            if (!draw.heldOut() && random.nextInt(COMMUNITIES_PER_FINISHED) == 0) {
                consumer.accept(finished(draw.name(), sample.community(), reads));
            }
        }
    }

    /**
     * Takes another assembler's result with each of its BAMs. If the folder has reads, they are placed too: on all
     * contigs, and on the longer ones alone, as many users filter them first.
     */
    void read(Path folder, Consumer<Specimen> consumer) {
        String name = String.valueOf(folder.getFileName());
        ContigFile contigs = new ContigFile(folder.resolve(CONTIGS), scope);
        Sequences all = contigs.sequences();
        try (References references = References.of(genomes(folder), Map.of(), run);
                Scope scratch = scope.sibling()) {
            List<Label> labels = new Assessor(run, references).label(all);
            for (Path bam : bams(folder)) {
                PlacementSource source = new Alignments(List.of(bam), contigs, run.workers(), Progress.NONE, scratch);
                String mapper = String.valueOf(bam.getFileName()).replaceFirst("\\.bam$", "");
                consumer.accept(new Specimen(name + " " + mapper, all, labels, source, true));
            }
            if (hasReads(folder)) {
                Library library = Library.paired(folder.resolve(READS.getFirst()), folder.resolve(READS.getLast()));
                FragmentStore reads = FragmentStore.load(List.of(library), run, scratch);
                Sequences longer = new Sequences(scope);
                List<Label> ofLonger = new ArrayList<>();
                for (int contig = 0; contig < all.count(); contig++) {
                    if (all.length(contig) >= Sites.MIN_CONTIG_BASES) {
                        longer.add(all.codes(contig), all.length(contig));
                        ofLonger.add(labels.get(contig));
                    }
                }
                for (Mapping mapping : List.of(Mapping.LOCAL, Mapping.END_TO_END)) {
                    consumer.accept(threaded(name + " filtered", longer, ofLonger, reads, mapping, true));
                    if (bams(folder).isEmpty() && longer.count() < all.count()) {
                        consumer.accept(threaded(name, all, labels, reads, mapping, true));
                    }
                }
            }
        }
    }

    /** The assemblies' folders in {@code parent}, each checked for its files. */
    static List<Path> folders(Path parent) {
        List<Path> folders = Files.isDirectory(parent) ? list(parent, Files::isDirectory) : List.of();
        for (Path folder : folders) {
            if (!Files.isRegularFile(folder.resolve(CONTIGS))
                    || !Files.isDirectory(folder.resolve(REFERENCES))
                    || (bams(folder).isEmpty() && !hasReads(folder))) {
                throw new InputException(folder + " needs " + CONTIGS + ", a folder " + REFERENCES
                        + ", and a .bam file or " + String.join(" and ", READS));
            }
        }
        return folders;
    }

    static GenomeFolder genomes(Path folder) {
        return new GenomeFolder(folder.resolve(REFERENCES));
    }

    private static boolean hasReads(Path folder) {
        return READS.stream().map(folder::resolve).allMatch(Files::isRegularFile);
    }

    private static List<Path> bams(Path folder) {
        return list(folder, file -> file.toString().endsWith(".bam"));
    }

    private static List<Path> list(Path folder, Predicate<Path> wanted) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(wanted).sorted().toList();
        } catch (IOException e) {
            throw InputException.reading(folder, e);
        }
    }

    private Specimen threaded(
            String name, Sequences contigs, List<Label> labels, FragmentStore reads, Mapping mapping, boolean byPeer) {
        PlacementSource threader =
                consumers -> ContigPlacer.place(contigs, reads, scope, run.workers(), Progress.NONE, consumers);
        return new Specimen(name + " " + mapping.label(), contigs, labels, mapping.apply(threader, contigs), byPeer);
    }

    private Specimen finished(String name, Community community, FragmentStore reads) {
        Sequences genomes = new Sequences(scope);
        List<Label> labels = new ArrayList<>();
        for (Community.Replicon replicon : community.replicons()) {
            genomes.add(community.codes(replicon), replicon.length());
            labels.add(new Label(replicon.name(), replicon.length(), List.of(), List.of(), 0, replicon.length()));
        }
        return threaded(name + " finished", genomes, labels, reads, anyMapping(), false);
    }

    private Sequences assemble(FragmentStore reads, Graph graph, Judge judge, int minBases) {
        return Assembler.partition(run, reads, graph, judge, minBases, scope).contigs();
    }

    private void addSpliced(String name, Sequences contigs, Map<String, Sequences> assemblies) {
        List<byte[]> codes =
                IntStream.range(0, contigs.count()).mapToObj(contigs::codes).toList();
        for (Splicer.Style style : Splicer.Style.values()) {
            Sequences spliced = new Sequences(scope);
            for (byte[] contig : Splicer.splice(codes, style, shortestContig(), random.nextLong())) {
                spliced.add(contig, contig.length);
            }
            assemblies.put(name + " spliced " + style.name().toLowerCase(Locale.ROOT), spliced);
        }
    }

    private void thread(
            SequencedMap<String, Sequences> assemblies,
            List<List<Label>> labels,
            FragmentStore reads,
            Consumer<Specimen> consumer) {
        Iterator<List<Label>> next = labels.iterator();
        assemblies.forEach(
                (name, contigs) -> consumer.accept(threaded(name, contigs, next.next(), reads, anyMapping(), false)));
    }

    private int shortestContig() {
        return SHORTEST_CONTIGS[random.nextInt(SHORTEST_CONTIGS.length)];
    }

    private Mapping anyMapping() {
        return MAPPINGS.get(random.nextInt(MAPPINGS.size()));
    }
}
