package weft.run;

/** One of {@code count} equal parts of some work, numbered from 0. */
public record Share(int index, int count) {
    public static final Share ALL = new Share(0, 1);

    /** The first of this share's items, out of {@code items}. */
    public long from(long items) {
        return items * index / count;
    }

    public long to(long items) {
        return items * (index + 1) / count;
    }

    /** Whether an item is this share's, where they are dealt out in turn since their number is not known. */
    public boolean isDealt(long item) {
        return item % count == index;
    }
}
