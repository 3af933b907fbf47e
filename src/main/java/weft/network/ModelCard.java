package weft.network;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What {@code model.json} says about a model, besides what it takes to run and check it.
 *
 * @param features the names of a row's features, in order
 * @param cutoffs calibrated probabilities at which to act, by name
 * @param training the command, data and settings that made the model
 * @param heldOut what was measured on examples that it did not learn from
 */
public record ModelCard(
        String description,
        List<String> features,
        Calibration calibration,
        Map<String, Double> cutoffs,
        Map<String, Object> training,
        Map<String, Double> heldOut) {

    public ModelCard withCutoff(String name, double cutoff) {
        return new ModelCard(description, features, calibration, plus(cutoffs, name, cutoff), training, heldOut);
    }

    public ModelCard withHeldOut(String name, double value) {
        return new ModelCard(description, features, calibration, cutoffs, training, plus(heldOut, name, value));
    }

    private static Map<String, Double> plus(Map<String, Double> map, String name, double value) {
        Map<String, Double> copy = new LinkedHashMap<>(map);
        copy.put(name, value);
        return Collections.unmodifiableMap(copy);
    }
}
