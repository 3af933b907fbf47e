package weft.train;

import java.util.random.RandomGenerator;

/** Labelled rows that can be read in any order, by several threads. They may be stored anywhere, or made on demand. */
public interface Examples {
    long size();

    /** Fills {@code into}. Any augmentation must draw on {@code random} alone, so that training repeats. */
    void read(long index, RandomGenerator random, Example into);
}
