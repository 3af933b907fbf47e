package weft.assemble.crossing;

/** The three classes of MetaVelvet-SL and MetaVelvet-DL, in the papers' order. */
public enum Pairing {
    /** Class 1: the deeper way in belongs with the deeper way out, and the shallower with the shallower. */
    MATCHED,
    /** Class 2: the deeper way in belongs with the shallower way out, and the reverse. */
    CROSSED,
    /** Class 3: a repeat, which is left whole. */
    REPEAT;

    public static final int COUNT = values().length;

    public static Pairing of(int index) {
        return values()[index];
    }
}
