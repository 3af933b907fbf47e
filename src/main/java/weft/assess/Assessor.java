package weft.assess;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import weft.run.InputException;
import weft.run.Progress;
import weft.run.Run;
import weft.seq.Bases;
import weft.seq.FastaReader;
import weft.seq.FastaWriter;
import weft.seq.Sequences;

/** Labels contigs against known genomes. Assemblies given in one call share minimap2's index, which saves time. */
public final class Assessor {
    /** Takes named contigs as {@link Bases} codes. */
    private interface Sink {
        void add(String name, byte[] codes) throws IOException;
    }

    private interface Assembly {
        void feed(Sink sink) throws IOException;
    }

    private final Run run;
    private final References references;

    public Assessor(Run run, References references) {
        this.run = run;
        this.references = references;
    }

    /** A label for each contig, named by its index. */
    public List<Label> label(Sequences contigs) {
        return label(List.of(contigs)).getFirst();
    }

    public List<List<Label>> label(List<Sequences> assemblies) {
        return labelAll(assemblies.stream().map(Assessor::inMemory).toList(), Progress.NONE);
    }

    /** For each FASTA file, a label for each contig of at least {@code minLength} bases, in the file's order. */
    public List<List<Label>> label(List<Path> files, int minLength, Progress progress) {
        return labelAll(files.stream().map(file -> inFile(file, minLength)).toList(), progress);
    }

    private static Assembly inMemory(Sequences contigs) {
        return sink -> {
            for (int i = 0; i < contigs.count(); i++) {
                sink.add(Integer.toString(i), contigs.codes(i));
            }
        };
    }

    private static Assembly inFile(Path file, int minLength) {
        return sink -> {
            Set<String> names = new HashSet<>();
            try (FastaReader reader = new FastaReader(file)) {
                for (FastaReader.Entry entry; (entry = reader.next()) != null; ) {
                    if (!names.add(entry.name())) {
                        throw reader.error("an earlier contig is also named " + entry.name());
                    }
                    if (entry.letters().length >= minLength) {
                        sink.add(entry.name(), Bases.encode(entry.letters()));
                    }
                }
            }
        };
    }

    private List<List<Label>> labelAll(List<Assembly> assemblies, Progress progress) {
        List<Label> labels = new ArrayList<>();
        List<NRuns> gaps = new ArrayList<>();
        int[] bounds = new int[assemblies.size() + 1];
        try {
            Path query = Files.createTempFile(run.tempDir(), "contigs-", ".fa");
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(query))) {
                for (int i = 0; i < assemblies.size(); i++) {
                    assemblies.get(i).feed((name, codes) -> {
                        FastaWriter.write(out, Integer.toString(labels.size()), Bases.decode(codes));
                        labels.add(Label.of(name, codes.length, NRuns.NONE, List.of()));
                        gaps.add(NRuns.of(codes));
                    });
                    bounds[i + 1] = labels.size();
                }
            }
            progress.expect(labels.stream().mapToLong(Label::length).sum());
            Minimap2.align(query, references, run, (alignments, contig) -> {
                Label unaligned = labels.get(contig);
                labels.set(contig, Label.of(unaligned.name(), unaligned.length(), gaps.get(contig), alignments));
                progress.advance(unaligned.length());
            });
            Files.delete(query);
        } catch (IOException e) {
            throw InputException.writing(run.tempDir(), e);
        }
        return IntStream.range(0, assemblies.size())
                .mapToObj(i -> labels.subList(bounds[i], bounds[i + 1]))
                .toList();
    }
}
