"""From a table and a model to moments, coefficients and named quantities."""
