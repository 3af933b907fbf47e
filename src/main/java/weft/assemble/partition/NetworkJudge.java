package weft.assemble.partition;

import weft.assemble.join.Chains;
import weft.assemble.join.Judge;
import weft.assemble.join.Proposals;
import weft.network.Model;
import weft.network.Predictor;
import weft.run.Scope;

/** The partition network: a calibrated probability for each proposed join. Below the cut-off it abstains. */
public final class NetworkJudge implements Judge {
    /** The name of the cut-off in a model's description. */
    public static final String CUT_OFF = "join";

    /** The cut-off holds for chains up to this long. Longer ones are fewer and gain more, so they may risk more. */
    private static final double UNIT_GAIN_BASES = 500;

    private static final double MAX_GAIN = 50;
    private final double RISK_EXPONENT = weft.assemble.Tune.f("riskExp", 0.4);

    private final Predictor predictor;
    private final float cutOff;

    /** Starts ND4J in the background. */
    public NetworkJudge(Model model) {
        model.requireFeatures(Proposals.featureNames());
        cutOff = weft.assemble.Tune.f("cutOff", model.cutoff(CUT_OFF));
        predictor = model.predictor();
    }

    @Override
    public Scorer begin(Chains chains, Scope scope) {
        return (proposals, probabilities) -> predictor.predict(proposals.rows(), proposals.count(), probabilities);
    }

    @Override
    public boolean accepts(float probability, int shorterChainBases) {
        double gain = Math.pow(Math.clamp(shorterChainBases / UNIT_GAIN_BASES, 1, MAX_GAIN), RISK_EXPONENT);
        return 1 - probability <= (1 - cutOff) * gain;
    }

    @Override
    public void close() {
        predictor.close();
    }
}
