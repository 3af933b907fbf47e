package weft.train;

import java.util.Arrays;
import weft.assemble.join.Chains;
import weft.assemble.join.Judge;
import weft.run.Scope;

/** Makes every join that is proposed. Its wrong joins are an assembler's own, and its right ones are as doubtful. */
final class RashJudge implements Judge {
    @Override
    public Scorer begin(Chains chains, Scope scope) {
        return (proposals, probabilities) -> Arrays.fill(probabilities, 0, proposals.count(), 1);
    }
}
