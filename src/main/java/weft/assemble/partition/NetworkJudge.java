package weft.assemble.partition;

import static weft.assemble.join.SideFeature.CHAIN_DEPTH;
import static weft.assemble.join.SideFeature.CHAIN_LENGTH;
import static weft.assemble.join.SideFeature.MERIT;
import static weft.assemble.join.SideFeature.RIVAL_LENGTH;
import static weft.assemble.join.SideFeature.SUPPORT;

import weft.assemble.join.Chains;
import weft.assemble.join.Judge;
import weft.assemble.join.PairFeature;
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
    private static final double RISK_EXPONENT = 0.4;

    /** The k-mer depth down to which, and the noise up to which, the cut-off holds as it is. */
    private static final double SURE_DEPTH = 4;

    private static final double SURE_CHIMERA_SHARE = 0.025;
    private static final double SURE_DEPTH_DRIFT = 0.2;
    private static final double MAX_LEEWAY = 2.8;

    /** Depth that swings widely, as in cDNA, tells the network nothing. The leeway then grows steeply. */
    private static final double MAX_DRIFT_LEEWAY = 21;

    private static final double MAX_RISK = 0.3;

    private static final float GUESS_PROBABILITY = 0.5f;
    private static final double LEAST_TELLING_LOG_ODDS = 1.5;

    /** A shorter rival may be a mere variant of the same way. */
    private static final int LEAST_RIVAL_BASES = 1000;

    private final Predictor predictor;
    private final float cutOff;

    /** Starts ND4J in the background. */
    public NetworkJudge(Model model) {
        model.requireFeatures(Proposals.featureNames());
        cutOff = (float) model.cutoff(CUT_OFF);
        predictor = model.predictor();
    }

    @Override
    public Scorer begin(Chains chains, Scope scope) {
        return (proposals, probabilities) -> {
            predictor.predict(proposals.rows(), proposals.count(), probabilities);
            for (int i = 0; i < proposals.count(); i++) {
                probabilities[i] =
                        isGuess(proposals, i) ? Math.min(probabilities[i], GUESS_PROBABILITY) : probabilities[i];
            }
        };
    }

    /** Whether nothing tells a join from its rivals. Such cases are few in training, and the network may be bold on them. */
    private static boolean isGuess(Proposals proposals, int i) {
        return proposals.count(i, 0, SUPPORT) + proposals.count(i, 1, SUPPORT) == 0
                && proposals.feature(i, PairFeature.DOUBLED_ODDS) < LEAST_TELLING_LOG_ODDS
                && Math.min(proposals.feature(i, 0, RIVAL_LENGTH), proposals.feature(i, 1, RIVAL_LENGTH))
                        > Math.log(LEAST_RIVAL_BASES)
                && Math.max(proposals.feature(i, 0, MERIT), proposals.feature(i, 1, MERIT)) < LEAST_TELLING_LOG_ODDS;
    }

    @Override
    public boolean accepts(Proposals proposals, int proposal, float probability) {
        double gain = Math.clamp(proposals.count(proposal, 1, CHAIN_LENGTH) / UNIT_GAIN_BASES, 1, MAX_GAIN);
        double risk = (1 - cutOff) * Math.pow(gain, RISK_EXPONENT) * leeway(proposals, proposal);
        return 1 - probability <= Math.min(MAX_RISK, risk);
    }

    /** In a shallow genome or a noisy library no join is ever sure, and the usual cut-off would leave it in pieces. */
    private static double leeway(Proposals proposals, int i) {
        double depth = Math.exp(Math.max(proposals.feature(i, 0, CHAIN_DEPTH), proposals.feature(i, 1, CHAIN_DEPTH)));
        double chimeras = Math.exp(proposals.feature(i, PairFeature.CHIMERA_SHARE));
        double drift = Math.exp(proposals.feature(i, PairFeature.DEPTH_DRIFT));
        return Math.max(
                Math.clamp(Math.max(SURE_DEPTH / depth, chimeras / SURE_CHIMERA_SHARE), 1, MAX_LEEWAY),
                Math.min(MAX_DRIFT_LEEWAY, Math.pow(drift / SURE_DEPTH_DRIFT, 3)));
    }

    @Override
    public void close() {
        predictor.close();
    }
}
