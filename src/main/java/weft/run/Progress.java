package weft.run;

/** Takes word of how far some work has come, from any thread. Report by the batch, not by the read. */
public interface Progress {
    Progress NONE = new Progress() {
        @Override
        public void expect(long units) {}

        @Override
        public void advance(long units) {}
    };

    /** Starts counting towards {@code units}, where 0 stands for an unknown amount. */
    void expect(long units);

    void advance(long units);
}
