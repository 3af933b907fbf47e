package weft.assemble.join;

import weft.run.Scope;

/** Decides the junctions: gives each proposed join the probability that it is right. */
public interface Judge extends AutoCloseable {
    /** Called from all threads. A proposal's probability must not depend on the rest of its batch. */
    interface Scorer {
        void score(Proposals proposals, float[] probabilities);
    }

    /** Prepares for one graph. The chains stand still while a batch is scored. */
    Scorer begin(Chains chains, Scope scope);

    /** Is shown the chains after the last join. */
    default void end(Chains chains, Scope scope) {}

    /** Whether to make a join of this probability. */
    default boolean accepts(Proposals proposals, int proposal, float probability) {
        return probability >= 1;
    }

    @Override
    default void close() {}
}
