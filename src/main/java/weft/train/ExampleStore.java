package weft.train;

import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import weft.run.FloatArray;
import weft.run.Run;
import weft.run.Scope;

/** Examples in native memory. One thread adds them. */
public final class ExampleStore implements Examples {
    private final int rowSize;
    /** For each example: its row, label and weight. */
    private final FloatArray values;

    public ExampleStore(int rowSize, Scope scope) {
        this.rowSize = rowSize;
        values = scope.floats(0);
    }

    /** The examples that {@code fill} adds, kept as a checkpoint so that a resumed run does not make them again. */
    public static ExampleStore checkpointed(
            Run run, String name, int rowSize, Scope scope, Consumer<ExampleStore> fill) {
        ExampleStore store = new ExampleStore(rowSize, scope);
        run.checkpoint(
                name,
                () -> {
                    fill.accept(store);
                    return store.values;
                },
                (values, writer) -> writer.array(values),
                reader -> reader.array(store.values));
        return store;
    }

    /** Moves another store's examples to the end of this one. */
    public void takeAll(ExampleStore other) {
        float[] example = new float[rowSize + 2];
        for (long at = 0; at < other.values.size(); at += example.length) {
            other.values.read(at, example, 0, example.length);
            values.append(example, 0, example.length);
        }
        other.values.resize(0);
        other.values.trim();
    }

    /** Adds the row that starts at {@code rows[from]}. */
    public void add(float[] rows, int from, float label, float weight) {
        values.append(rows, from, rowSize);
        values.append(label);
        values.append(weight);
    }

    @Override
    public long size() {
        return values.size() / (rowSize + 2);
    }

    @Override
    public void read(long index, RandomGenerator random, Example into) {
        long at = index * (rowSize + 2);
        values.read(at, into.row, 0, rowSize);
        into.label = values.get(at + rowSize);
        into.weight = values.get(at + rowSize + 1);
    }
}
