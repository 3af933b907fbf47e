package weft.assemble.layout;

import java.util.List;
import weft.assemble.join.InsertSizes;
import weft.assemble.join.Junctions;
import weft.run.ByteArray;
import weft.run.Checkpoint;
import weft.run.FloatArray;
import weft.run.IntArray;
import weft.run.Scope;
import weft.seq.Sequences;

/**
 * The partitioned graph, spelled out but not yet polished or audited. Its <i>segments</i> are the contigs,
 * and then the connectors: chains too short to be contigs that link some. Depths count k-mers.
 *
 * @param links three ints each: an oriented segment, the one that follows it, and their overlap
 * @param junctionSites four ints for each junction: the contig and the position of either end, or {@link #NOWHERE}
 */
public record Draft(
        Sequences contigs,
        ByteArray circular,
        Sequences connectors,
        FloatArray segmentDepths,
        IntArray links,
        Junctions junctions,
        IntArray junctionSites,
        List<InsertSizes> libraries) {
    public static final int NOWHERE = -1;

    Draft(Junctions junctions, List<InsertSizes> libraries, Scope scope) {
        this(
                new Sequences(scope),
                scope.bytes(0),
                new Sequences(scope),
                scope.floats(0),
                scope.ints(0),
                junctions,
                scope.ints(0),
                libraries);
    }

    /** Reads what {@link #save} wrote. */
    public Draft(Checkpoint.Reader reader, Scope scope) {
        this(
                new Sequences(reader, scope),
                reader.array(scope.bytes(0)),
                new Sequences(reader, scope),
                reader.array(scope.floats(0)),
                reader.array(scope.ints(0)),
                new Junctions(reader, scope),
                reader.array(scope.ints(0)),
                List.of(reader.value(InsertSizes[].class)));
    }

    public void save(Checkpoint.Writer writer) {
        contigs.save(writer);
        writer.array(circular);
        connectors.save(writer);
        writer.array(segmentDepths);
        writer.array(links);
        junctions.save(writer);
        writer.array(junctionSites);
        writer.value(libraries);
    }

    public boolean isCircular(int contig) {
        return circular.get(contig) != 0;
    }

    /** The contig that holds side 0 or 1 of a junction, or {@link #NOWHERE}. */
    public int siteContig(long junction, int side) {
        return junctionSites.get(4 * junction + 2L * side);
    }

    public int sitePosition(long junction, int side) {
        return junctionSites.get(4 * junction + 2L * side + 1);
    }
}
