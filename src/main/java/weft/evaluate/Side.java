package weft.evaluate;

/** One side of a position on a contig. */
enum Side {
    LEFT,
    RIGHT;

    Side opposite() {
        return this == LEFT ? RIGHT : LEFT;
    }

    /** How far {@code position} lies to this side of {@code origin}; negative on the other side. */
    int distance(int origin, int position) {
        return this == LEFT ? origin - position : position - origin;
    }
}
