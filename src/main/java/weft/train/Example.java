package weft.train;

/** A reusable holder for one labelled row. */
public final class Example {
    public final float[] row;
    /** For a network with one output, 0 to 1. For one with several, the class's index. */
    public float label;
    /** How much the example counts, in the loss and in every held-out measure. */
    public float weight = 1;

    public Example(int rowSize) {
        row = new float[rowSize];
    }
}
