package weft.run;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a run writes, and how far it goes.
 *
 * @param tempParent where its temporary folder goes, or null for inside {@code folder}
 * @param force whether to replace what an earlier run left
 * @param mustContinue whether another request's unfinished run is an error, and not something to discard. With
 *     {@code force} it is discarded all the same, and only this request's checkpoints are kept.
 * @param step where to stop, or null to finish
 */
public record Destination(
        Path folder,
        Naming naming,
        @Nullable Path tempParent,
        boolean force,
        boolean mustContinue,
        @Nullable Step step) {

    /** Whether other jobs may be at work in the folder. This one then changes nothing there but its own share. */
    boolean isShare() {
        return step != null && step.share() != null;
    }

    String jobName() {
        return step != null && step.share() != null ? Step.label(step.name(), step.share()) : "run";
    }
}
