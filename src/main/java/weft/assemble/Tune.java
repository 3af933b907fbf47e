package weft.assemble;

/** Temporary. */
public final class Tune {
    private Tune() {}

    public static float f(String name, double value) {
        return Float.parseFloat(System.getProperty(name, "" + value));
    }
}
