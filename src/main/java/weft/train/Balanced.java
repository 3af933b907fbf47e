package weft.train;

import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import weft.run.InputException;
import weft.run.LongArray;
import weft.run.Scope;

/** Equally many examples of each class, as the MetaVelvet-DL paper trains and validates. */
final class Balanced implements Examples {
    private final Examples all;
    private final List<LongArray> byClass;
    private final long perClass;

    /** Takes as many of each class as the rarest has, or {@code mostPerClass} if that is fewer, evenly spread. */
    Balanced(Examples all, int rowSize, int classes, long mostPerClass, Scope scope) {
        this.all = all;
        byClass = Stream.generate(() -> scope.longs(0)).limit(classes).toList();
        Example example = new Example(rowSize);
        for (long index = 0; index < all.size(); index++) {
            all.read(index, new SplittableRandom(index), example);
            byClass.get(Math.round(example.label)).append(index);
        }
        perClass = Math.min(
                mostPerClass, byClass.stream().mapToLong(LongArray::size).min().orElseThrow());
        if (perClass == 0) {
            throw new InputException("balanced training needs examples of every class, and the classes have "
                    + byClass.stream().map(LongArray::size).toList() + ". Use more genomes, with relatives among them");
        }
    }

    @Override
    public long size() {
        return perClass * byClass.size();
    }

    @Override
    public void read(long index, RandomGenerator random, Example into) {
        LongArray members = byClass.get((int) (index % byClass.size()));
        all.read(members.get(index / byClass.size() * members.size() / perClass), random, into);
    }
}
