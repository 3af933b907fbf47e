package weft.assess;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.commons.io.FileUtils;
import weft.run.InputException;
import weft.run.Run;
import weft.seq.Bases;
import weft.seq.FastaWriter;
import weft.simulate.Community;
import weft.simulate.GenomeFolder;
import weft.simulate.Member;

/** The known genomes, gathered in a temporary FASTA file whose records are named by their index. */
public final class References implements AutoCloseable {
    /** @param depth NaN where it is not known */
    public record Genome(String name, long length, double depth) {}

    /** A record of a genome. Like metaQUAST, we take each for a circle. */
    public record Replicon(int index, int genome, int length) {}

    private final List<Genome> genomes = new ArrayList<>();
    private final List<Replicon> replicons = new ArrayList<>();
    private final Path fasta;

    private References(List<Member> members, IntFunction<List<byte[]>> records, Run run) {
        try {
            fasta = Files.createTempFile(run.tempDir(), "references-", ".fa");
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(fasta))) {
                for (Member member : members) {
                    long length = 0;
                    for (byte[] codes : records.apply(genomes.size())) {
                        FastaWriter.write(out, Integer.toString(replicons.size()), Bases.decode(codes));
                        replicons.add(new Replicon(replicons.size(), genomes.size(), codes.length));
                        length += codes.length;
                    }
                    genomes.add(new Genome(member.name(), length, member.depth()));
                }
            }
        } catch (IOException e) {
            throw InputException.writing(run.tempDir(), e);
        }
    }

    /** @param depths the depths of any of the genomes, by name */
    public static References of(GenomeFolder folder, Map<String, Double> depths, Run run) {
        List<Member> members = folder.names().stream()
                .map(name -> Member.of(name, depths.getOrDefault(name, Double.NaN)))
                .toList();
        return new References(members, genome -> folder.read(members.get(genome).name()), run);
    }

    public static References of(Community community, Run run) {
        return new References(community.members(), community::genome, run);
    }

    public List<Genome> genomes() {
        return genomes;
    }

    List<Replicon> replicons() {
        return replicons;
    }

    Path fasta() {
        return fasta;
    }

    @Override
    public void close() {
        FileUtils.deleteQuietly(fasta.toFile());
    }
}
