package weft.network;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Leaves the first {@code untouched} features as they are, and turns each later one, a single number, into a one-hot
 * vector that says in which tenth of the training values it lies.
 *
 * @param edges for each binned feature, the upper ends of its first nine bins
 */
public record Deciles(int untouched, List<List<Float>> edges) implements Normalisation {
    static final int BINS = 10;

    static Deciles fit(int[] widths, Iterable<float[]> rows, int untouched) {
        int first = Arrays.stream(widths, 0, untouched).sum();
        List<FloatArrayList> columns = Stream.generate(FloatArrayList::new)
                .limit(widths.length - untouched)
                .toList();
        for (float[] row : rows) {
            for (int i = 0; i < columns.size(); i++) {
                columns.get(i).add(row[first + i]);
            }
        }
        List<List<Float>> edges = new ArrayList<>();
        for (FloatArrayList column : columns) {
            column.sort(null);
            edges.add(IntStream.range(1, BINS)
                    .mapToObj(bin -> column.getFloat((column.size() - 1) * bin / BINS))
                    .toList());
        }
        return new Deciles(untouched, edges);
    }

    @Override
    public void apply(int[] widths, float[] rows, int from, float[] into, int at) {
        int first = Arrays.stream(widths, 0, untouched).sum();
        System.arraycopy(rows, from, into, at, first);
        Arrays.fill(into, at + first, at + first + edges.size() * BINS, 0);
        for (int i = 0; i < edges.size(); i++) {
            float value = rows[from + first + i];
            int bin = (int) edges.get(i).stream().filter(edge -> value > edge).count();
            into[at + first + i * BINS + bin] = 1;
        }
    }

    @Override
    public int features() {
        return untouched + edges.size();
    }
}
