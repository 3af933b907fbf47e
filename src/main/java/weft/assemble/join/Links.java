package weft.assemble.join;

/** Counts the fragments that connect two nodes. */
public final class Links {
    private Links() {}

    /** The fragments that touch both oriented nodes on one strand. */
    public static int between(FragmentPaths paths, int from, int to) {
        int count = 0;
        for (long i = paths.listStart(from >> 1); i < paths.listEnd(from >> 1); i++) {
            long fragment = paths.listed(i);
            boolean forward = touches(paths, fragment, from) && touches(paths, fragment, to);
            count += forward || (touches(paths, fragment, from ^ 1) && touches(paths, fragment, to ^ 1)) ? 1 : 0;
        }
        return count;
    }

    private static boolean touches(FragmentPaths paths, long fragment, int oriented) {
        for (int step = 0; step < paths.steps(fragment); step++) {
            if (paths.node(fragment, step) == oriented) {
                return true;
            }
        }
        return false;
    }
}
