package weft.evaluate;

import java.util.function.Consumer;
import java.util.function.Supplier;
import weft.graph.Placement;

/** Reads placed on contigs, by a mapper or by the threader. */
public interface PlacementSource {
    /** Hands over each placed read once, in any order. Every thread takes a consumer of its own from the supplier. */
    void feed(Supplier<Consumer<Placement>> newConsumer);
}
