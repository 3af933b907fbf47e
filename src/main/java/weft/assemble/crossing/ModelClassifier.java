package weft.assemble.crossing;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import weft.assemble.join.Chains;
import weft.network.Architecture;
import weft.network.MetaVelvetNetwork;
import weft.network.Model;
import weft.network.Predictor;
import weft.run.Run;
import weft.run.Scope;
import weft.run.Workers;

/** Takes the class that a trained three-class model likes best. */
public final class ModelClassifier implements Classifier {
    private final CrossingFeatures features;
    private final Architecture architecture;
    private final Predictor predictor;

    /** Starts ND4J in the background. */
    public ModelClassifier(Model model) {
        features = model.architecture() instanceof MetaVelvetNetwork ? CrossingFeatures.DEEP : CrossingFeatures.SHALLOW;
        model.requireFeatures(features.names());
        architecture = model.architecture();
        predictor = model.predictor();
    }

    /** Whether a model gives the papers' classes, where the default gives the probability of a join. */
    public static boolean accepts(Model model) {
        return model.architecture().outputs() == Pairing.COUNT;
    }

    @Override
    public Function<List<Crossing>, List<Pairing>> begin(Chains chains, Scope scope) {
        int rowSize = architecture.rowSize();
        return crossings -> {
            float[] rows = new float[crossings.size() * rowSize];
            for (int i = 0; i < crossings.size(); i++) {
                features.fill(chains, crossings.get(i), rows, i * rowSize);
            }
            float[] scores = new float[crossings.size() * Pairing.COUNT];
            predictor.predict(rows, crossings.size(), scores);
            List<Pairing> classes = new ArrayList<>();
            for (int row = 0; row < crossings.size(); row++) {
                classes.add(Pairing.of(Predictor.bestClass(scores, row, Pairing.COUNT)));
            }
            return classes;
        };
    }

    @Override
    public Workers workers(Run run, Scope scope) {
        return architecture.bookWorkers(run, scope);
    }

    @Override
    public void close() {
        predictor.close();
    }
}
