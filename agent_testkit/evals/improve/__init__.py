"""The loop from a failure to a better prompt: data sets and the optimiser."""
