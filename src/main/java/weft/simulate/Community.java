package weft.simulate;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import weft.run.ByteArray;
import weft.run.Scope;
import weft.run.Workers;
import weft.seq.Bases;
import weft.seq.FastaWriter;

/** The members' genomes in memory, derived strains included: the truth behind a simulation. */
public final class Community {
    /** A genome in more records than this is a draft, whose records are not circles. */
    private static final int MAX_REPLICONS = 20;

    /**
     * A chromosome, a plasmid, or a piece of a draft.
     *
     * @param genome the index of its member
     * @param start where its bases lie among the community's
     * @param origin where replication starts: the lowest point of the cumulative GC skew
     */
    public record Replicon(String name, int genome, long start, int length, boolean circular, double gc, int origin) {}

    private record Composition(double gc, int origin) {}

    private final List<Member> members;
    private final List<List<Replicon>> byGenome = new ArrayList<>();
    private final ByteArray bases;

    public Community(List<Member> members, GenomeFolder folder, long seed, Scope scope, Workers workers) {
        this.members = members;
        bases = scope.bytes(0);
        workers.mapOrdered(
                members.size(), 1, () -> folder, (_, i, _) -> load(members.get((int) i), folder, seed), this::add);
    }

    private static List<byte[]> load(Member member, GenomeFolder folder, long seed) {
        List<byte[]> source = folder.read(member.source());
        return member.divergence() > 0 ? Strain.derive(source, member.divergence(), random(seed, member)) : source;
    }

    /** A member's own random numbers, which do not depend on the other members. */
    static RandomGenerator random(long seed, Member member) {
        return new SplittableRandom((seed << Integer.SIZE) + member.name().hashCode()).split();
    }

    private void add(List<byte[]> records) {
        int genome = byGenome.size();
        List<Replicon> replicons = new ArrayList<>();
        for (byte[] codes : records) {
            String name = members.get(genome).name() + GenomeFolder.SEPARATOR + (replicons.size() + 1);
            Composition composition = composition(codes);
            boolean circular = records.size() <= MAX_REPLICONS;
            replicons.add(new Replicon(
                    name, genome, bases.size(), codes.length, circular, composition.gc(), composition.origin()));
            bases.append(codes, 0, codes.length);
        }
        byGenome.add(replicons);
    }

    private static Composition composition(byte[] codes) {
        int[] skewOfBase = {0, -1, 1, 0, 0};
        int gc = 0;
        int skew = 0;
        int lowest = 0;
        int origin = 0;
        for (int i = 0; i < codes.length; i++) {
            skew += skewOfBase[codes[i]];
            gc += skewOfBase[codes[i]] & 1;
            if (skew < lowest) {
                lowest = skew;
                origin = i;
            }
        }
        return new Composition((double) gc / codes.length, origin);
    }

    public List<Member> members() {
        return members;
    }

    public List<Replicon> replicons() {
        return byGenome.stream().flatMap(List::stream).toList();
    }

    public long genomeLength(int genome) {
        return byGenome.get(genome).stream().mapToLong(Replicon::length).sum();
    }

    /** A genome's replicons as {@link Bases} codes. */
    public List<byte[]> genome(int genome) {
        return byGenome.get(genome).stream().map(this::codes).toList();
    }

    /** A replicon as {@link Bases} codes. */
    public byte[] codes(Replicon replicon) {
        byte[] codes = new byte[replicon.length()];
        read(replicon, 0, codes.length, codes, 0);
        return codes;
    }

    /** Copies at most a replicon's length, going on from its start where it reaches the end. */
    void read(Replicon replicon, int from, int count, byte[] into, int at) {
        int first = Math.min(count, replicon.length() - from);
        bases.read(replicon.start() + from, into, at, first);
        bases.read(replicon.start(), into, at + first, count - first);
    }

    /** Writes a genome's replicons as FASTA. */
    void write(int genome, OutputStream out) throws IOException {
        for (Replicon replicon : byGenome.get(genome)) {
            FastaWriter.write(out, replicon.name(), Bases.decode(codes(replicon)));
        }
    }
}
