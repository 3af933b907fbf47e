package weft.network;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** Turns a row of raw features into what the first layers take. It is learned in training and stored with the model. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Standardisation.class, name = "standardisation"),
    @JsonSubTypes.Type(value = Deciles.class, name = "deciles")
})
public sealed interface Normalisation permits Standardisation, Deciles {
    /** Normalises the row at {@code rows[from]}, whose features have the given widths. */
    void apply(int[] widths, float[] rows, int from, float[] into, int at);

    int features();
}
