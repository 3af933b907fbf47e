package weft.network;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import weft.network.ModelFile.SelfCheck;
import weft.run.InputException;
import weft.run.Json;

/**
 * A trained network with its card. On disk it is a folder with {@code model.json} and {@code weights.f16}, DL4J's
 * parameter vector. Both are plain data: loading a model runs no code from it. Loading does not start ND4J.
 */
public final class Model {
    public static final String DESCRIPTION_FILE = "model.json";
    public static final String WEIGHTS_FILE = "weights.f16";

    private static final String BUNDLED_FOLDER = "/models/";

    private final String name;
    private final Network network;
    private final ModelCard card;
    private final SelfCheck selfCheck;

    private Model(String name, Network network, ModelCard card, SelfCheck selfCheck) {
        this.name = name;
        this.network = network;
        this.card = card;
        this.selfCheck = selfCheck;
    }

    /** A new model, whose self-check is made from {@code exampleRow}. */
    public static Model of(String name, Network network, ModelCard card, float[] exampleRow) {
        List<Float> input = network.pattern(exampleRow);
        List<Float> logits = new ArrayList<>();
        try (Predictor predictor = network.logits()) {
            predictor.borrow(replica -> logits.addAll(replica.logits(input)));
        }
        return new Model(name, network, card, new SelfCheck(input, logits));
    }

    /** Loads a bundled model by its name, or else a folder. Write {@code ./partition} for a folder of such a name. */
    public static Model load(String name) {
        try {
            ModelFile file = parse(name, read(name, DESCRIPTION_FILE));
            byte[] weights = read(name, WEIGHTS_FILE);
            if (weights.length != (long) file.parameters() * Short.BYTES
                    || !sha256(weights).equals(file.weightsSha256())) {
                throw refusal(name, WEIGHTS_FILE + " is damaged, or belongs to another " + DESCRIPTION_FILE);
            }
            Network network = new Network(file.architecture(), file.normalisation(), HalfFloats.decode(weights));
            return new Model(name, network, file.card(), file.selfCheck());
        } catch (IOException e) {
            throw refusal(name, "cannot be read: " + e.getMessage());
        }
    }

    private static byte[] read(String name, String file) throws IOException {
        if (name.matches("[a-z-]+")) {
            try (InputStream bundled = Model.class.getResourceAsStream(BUNDLED_FOLDER + name + "/" + file)) {
                if (bundled != null) {
                    return bundled.readAllBytes();
                }
            }
        }
        if (!Files.isDirectory(Path.of(name))) {
            throw refusal(name, "neither the name of a bundled model nor a folder");
        }
        if (!Files.isRegularFile(Path.of(name, file))) {
            throw refusal(name, "the folder has no " + file);
        }
        return Files.readAllBytes(Path.of(name, file));
    }

    private static ModelFile parse(String name, byte[] json) {
        ModelFile file;
        try {
            JsonNode tree = Json.MAPPER.readTree(json);
            int format = tree.path("format").asInt(0);
            if (format > ModelFile.FORMAT) {
                throw refusal(name, "its format, " + format + ", needs a newer Weft");
            }
            if (format < 1) {
                throw refusal(name, DESCRIPTION_FILE + " does not describe a Weft model");
            }
            file = Json.MAPPER
                    .readerFor(ModelFile.class)
                    .with(
                            DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES,
                            DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
                    .readValue(tree);
        } catch (JacksonException e) {
            String cause = e.getOriginalMessage().lines().findFirst().orElse("");
            throw refusal(name, DESCRIPTION_FILE + " is damaged: " + cause);
        }
        if (!file.isConsistent()) {
            throw refusal(name, DESCRIPTION_FILE + " is damaged: its features do not fit its architecture");
        }
        return file;
    }

    /** The bytes of {@link #WEIGHTS_FILE}. */
    public byte[] weightsFile() {
        return HalfFloats.encode(network.weights());
    }

    /** The bytes of {@link #DESCRIPTION_FILE}. */
    public byte[] descriptionFile() {
        return Json.MAPPER.writeValueAsBytes(new ModelFile(
                ModelFile.FORMAT,
                card,
                network.architecture(),
                network.normalisation(),
                network.parameters(),
                sha256(weightsFile()),
                selfCheck));
    }

    /** The bundled name or the folder, as it was given. */
    public String name() {
        return name;
    }

    public Network network() {
        return network;
    }

    public Architecture architecture() {
        return network.architecture();
    }

    public ModelCard card() {
        return card;
    }

    public Model with(ModelCard newCard) {
        return new Model(name, network, newCard, selfCheck);
    }

    public double cutoff(String cutoffName) {
        Double cutoff = card.cutoffs().get(cutoffName);
        if (cutoff == null) {
            throw refusal(name, "it has no cut-off named " + cutoffName);
        }
        return cutoff;
    }

    /** Refuses a model that was trained for another task, or on other features. */
    public void requireFeatures(List<String> expected) {
        List<String> actual = card.features();
        int same = 0;
        while (same < Math.min(actual.size(), expected.size())
                && actual.get(same).equals(expected.get(same))) {
            same++;
        }
        if (!actual.equals(expected)) {
            throw refusal(
                    name,
                    "made for another task or another version of Weft: its feature %d is %s, where %s is needed"
                            .formatted(same + 1, nameAt(actual, same), nameAt(expected, same)));
        }
    }

    private static String nameAt(List<String> names, int index) {
        return index < names.size() ? names.get(index) : "none";
    }

    /** A predictor of calibrated probabilities. It runs the self-check before any row. */
    public Predictor predictor() {
        int outputs = architecture().outputs();
        return new Predictor(
                this::checkedReplica, (values, rows) -> card.calibration().apply(values, rows, outputs));
    }

    private Replica checkedReplica() {
        Replica replica;
        List<Float> logits;
        try {
            replica = new Replica(network);
            logits = replica.logits(selfCheck.input());
        } catch (RuntimeException e) {
            throw refusal(name, "its weights do not fit its architecture: " + e.getMessage());
        }
        if (!selfCheck.accepts(logits)) {
            throw refusal(
                    name,
                    "the self-check gave %s in place of %s. Either the model is damaged, or the math library"
                                    .formatted(logits, selfCheck.logits())
                            + " miscomputes on this processor: try OPENBLAS_CORETYPE=Nehalem");
        }
        return replica;
    }

    private static InputException refusal(String name, String why) {
        return new InputException("model " + name + ": " + why);
    }

    private static String sha256(byte[] bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
