package weft.simulate;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.output.TeeOutputStream;
import weft.run.InputException;
import weft.run.Progress;
import weft.run.Run;
import weft.run.Scope;
import weft.run.Stage;
import weft.run.Units;
import weft.seq.Library;

/** All that decides a simulated sample. The same simulation always gives the same bytes. */
public record Simulation(GenomeFolder genomes, List<Member> members, Sequencing sequencing, long seed) {
    public static final String REFERENCE_FOLDER = "refs";

    private static final String FIRST_MATES = "R1.fq.gz";
    private static final String SECOND_MATES = "R2.fq.gz";
    private static final String REFERENCES = "refs.fa";

    /** A sample that lives within a run. Closing it deletes its reads and frees its genomes. */
    public static final class Sample implements AutoCloseable {
        private final Community community;
        private final Library reads;
        private final Scope scope;

        private Sample(Community community, Library reads, Scope scope) {
            this.community = community;
            this.reads = reads;
            this.scope = scope;
        }

        public Community community() {
            return community;
        }

        public Library reads() {
            return reads;
        }

        @Override
        public void close() {
            scope.close();
            reads.files().forEach(file -> FileUtils.deleteQuietly(file.toFile()));
        }
    }

    /** Simulates into the run's temporary folder. */
    public Sample sample(Run run) {
        Scope scope = run.memory().scope();
        Community community = new Community(members, genomes, seed, scope, run.workers());
        try {
            Path first = Files.createTempFile(run.tempDir(), "R1-", ".fq");
            Path second = Files.createTempFile(run.tempDir(), "R2-", ".fq");
            try (OutputStream firstOut = Files.newOutputStream(first);
                    OutputStream secondOut = Files.newOutputStream(second)) {
                new ReadWriter(community, sequencing, seed)
                        .write(firstOut, secondOut, false, run.workers(), Progress.NONE);
            }
            return new Sample(community, Library.paired(first, second), scope);
        } catch (IOException e) {
            throw InputException.writing(run.tempDir(), e);
        }
    }

    /** Simulates into the run's outputs: the reads, the genomes singly and together, and the community's table. */
    public void write(Run run) {
        run.requireFree(Stream.concat(
                        Stream.of(FIRST_MATES, SECOND_MATES, REFERENCES, CommunityTable.FILE),
                        members.stream().map(Simulation::referenceFile))
                .toList());
        try (Scope scope = run.memory().scope()) {
            Community community = writeGenomes(run, scope);
            ReadWriter reads = new ReadWriter(community, sequencing, seed);
            try (Stage stage = run.stage("simulating " + Units.count(reads.pairs()) + " read pairs")) {
                run.write(
                        FIRST_MATES,
                        first -> run.write(
                                SECOND_MATES, second -> reads.write(first, second, true, run.workers(), stage)));
            }
            run.summary("genomes", members.size());
            run.summary(
                    "genome_bases",
                    community.replicons().stream()
                            .mapToLong(Community.Replicon::length)
                            .sum());
            run.summary("pairs", reads.pairs());
            run.summary("sequencing", sequencing);
        }
    }

    private Community writeGenomes(Run run, Scope scope) {
        try (Stage _ = run.stage("preparing " + members.size() + " genomes")) {
            Community community = new Community(members, genomes, seed, scope, run.workers());
            run.writeText(CommunityTable.FILE, out -> CommunityTable.write(community, out));
            run.write(REFERENCES, all -> {
                for (int i = 0; i < members.size(); i++) {
                    int genome = i;
                    run.write(
                            referenceFile(members.get(i)),
                            own -> community.write(genome, new TeeOutputStream(own, all)));
                }
            });
            return community;
        }
    }

    private static String referenceFile(Member member) {
        return REFERENCE_FOLDER + "/" + member.name() + ".fa";
    }
}
