package weft.train;

import java.util.List;
import java.util.random.RandomGenerator;

/** Several sets of examples as one, with their own weights or with all weights 1. */
record Pooled(List<? extends Examples> parts, boolean weighted) implements Examples {
    @Override
    public long size() {
        return parts.stream().mapToLong(Examples::size).sum();
    }

    @Override
    public void read(long index, RandomGenerator random, Example into) {
        int part = 0;
        long within = index;
        while (within >= parts.get(part).size()) {
            within -= parts.get(part++).size();
        }
        parts.get(part).read(within, random, into);
        into.weight = weighted ? into.weight : 1;
    }
}
