package weft.network;

import java.util.List;

/** The content of {@code model.json}. */
record ModelFile(
        int format,
        ModelCard card,
        Architecture architecture,
        Normalisation normalisation,
        int parameters,
        String weightsSha256,
        SelfCheck selfCheck) {
    static final int FORMAT = 1;

    /** The graph itself is checked when it is built, against the number of weights. */
    boolean isConsistent() {
        int features = card.features().size();
        return architecture.featureWidths().length == features
                && normalisation.features() == features
                && !selfCheck.input().isEmpty();
    }

    /** An input, as a pattern of normalised values that is repeated to fill it, and the logits that it must give. */
    record SelfCheck(List<Float> input, List<Float> logits) {
        /** Well above the rounding differences between BLAS kernels, and far below the effect of a wrong one. */
        private static final double TOLERANCE = 2e-3;

        boolean accepts(List<Float> computed) {
            boolean close = computed.size() == logits.size();
            for (int i = 0; close && i < logits.size(); i++) {
                close = Math.abs(computed.get(i) - logits.get(i)) <= TOLERANCE * (1 + Math.abs(logits.get(i)));
            }
            return close;
        }
    }
}
