package weft.run;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The point at which one job of a split run stops.
 *
 * @param order the names of the command's checkpoints and scattered stages, in the order in which they finish
 * @param share the job's share of a scattered stage, or null if the step is a checkpoint
 */
public record Step(
        List<String> order, String name, @Nullable Share share) {
    /** Unwinds a job that has done its step. */
    static final class Done extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    /** Ends the job if the checkpoint or stage that has just finished is this step, or a later one. */
    void stopAfter(String finished) {
        if (order.indexOf(finished) >= order.indexOf(name)) {
            throw new Done();
        }
    }

    static String label(String name, Share share) {
        return name + "-" + (share.index() + 1) + "-of-" + share.count();
    }
}
