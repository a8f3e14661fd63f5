"""The properties of a training set that a study can vary, and the composer that draws sets with them."""
