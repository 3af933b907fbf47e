package weft.assemble.crossing;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import weft.assemble.join.Chains;
import weft.run.Run;
import weft.run.Scope;
import weft.run.Workers;

/** Gives crossings their classes. */
public interface Classifier extends AutoCloseable {
    /** Splits every crossing one way or the other by the toss of a coin: the floor that a model must beat. */
    Classifier RANDOM = (_, _) -> crossings -> crossings.stream()
            .map(crossing -> new SplittableRandom(crossing.node()).nextBoolean() ? Pairing.MATCHED : Pairing.CROSSED)
            .toList();

    /** Prepares for one graph. All threads call the result. */
    Function<List<Crossing>, List<Pairing>> begin(Chains chains, Scope scope);

    /** The threads that may classify at once. */
    default Workers workers(Run run, Scope scope) {
        return run.workers();
    }

    @Override
    default void close() {}
}
