package weft.evaluate;

/** What a read's clipped tail spells. Only a foreign tail speaks for an extensive misassembly. */
enum Clip {
    NONE,
    /** Mostly what the contig does: the read is a relative's, or a diverged copy's. */
    DIVERGED,
    /** Something else, or too little to tell. */
    FOREIGN,
    /** What the contig does a little further on or back, as at a local error or a tandem repeat. */
    NEARBY
}
