package weft.assemble.join;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import weft.graph.Graph;
import weft.run.IntArray;
import weft.run.LongArray;
import weft.run.Scope;

/**
 * One round's sightings: for each end, the ends that it saw, with what it knows of each and the route there.
 *
 * <p>A sighting is the offset of its record: the end, the target end, the gap, the route's size, the {@link SideFeature}s
 * as 16-bit floats, and the route. An end's sightings stand together.
 */
final class Sightings {
    static final long NONE = 0;

    private static final int HEADER_INTS = 4;
    private static final int FEATURE_INTS = Math.ceilDiv(SideFeature.COUNT, 2);

    private final IntArray records;

    /** By end: its first sighting. */
    private final LongArray firsts;

    Sightings(Graph graph, Scope scope) {
        records = scope.ints(1);
        firsts = scope.longs(2L * graph.nodes());
    }

    static void encode(IntArrayList out, int end, int target, int gap, float[] features, IntArrayList route) {
        out.add(end);
        out.add(target);
        out.add(gap);
        out.add(route.size());
        for (int i = 0; i < SideFeature.COUNT; i += 2) {
            float second = i + 1 < SideFeature.COUNT ? features[i + 1] : 0;
            out.add(Short.toUnsignedInt(Float.floatToFloat16(features[i])) | Float.floatToFloat16(second) << 16);
        }
        out.addElements(out.size(), route.elements(), 0, route.size());
    }

    /** Moves encoded sightings here. */
    synchronized void drain(IntArrayList encoded) {
        long start = records.size();
        records.append(encoded.elements(), 0, encoded.size());
        for (long sighting = start; sighting < records.size(); sighting = after(sighting)) {
            if (first(end(sighting)) == NONE) {
                firsts.set(end(sighting), sighting);
            }
        }
        encoded.clear();
    }

    long first(int end) {
        return firsts.get(end);
    }

    /** The same end's next sighting, or {@link #NONE}. */
    long next(long sighting) {
        long next = after(sighting);
        return next < records.size() && end(next) == end(sighting) ? next : NONE;
    }

    /** The target's sighting of the end that saw it, or {@link #NONE}. */
    long answer(long sighting) {
        long answer = first(target(sighting));
        while (answer != NONE && target(answer) != end(sighting)) {
            answer = next(answer);
        }
        return answer;
    }

    int end(long sighting) {
        return records.get(sighting);
    }

    int target(long sighting) {
        return records.get(sighting + 1);
    }

    int gap(long sighting) {
        return records.get(sighting + 2);
    }

    float feature(long sighting, int feature) {
        return Float.float16ToFloat((short) (records.get(sighting + HEADER_INTS + feature / 2) >> 16 * (feature & 1)));
    }

    /** Lists the nodes between the end and its target. */
    void route(long sighting, IntArrayList into) {
        into.size(records.get(sighting + 3));
        records.read(sighting + HEADER_INTS + FEATURE_INTS, into.elements(), 0, into.size());
    }

    private long after(long sighting) {
        return sighting + HEADER_INTS + FEATURE_INTS + records.get(sighting + 3);
    }
}
