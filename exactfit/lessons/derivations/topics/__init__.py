"""One module for each topic. Its `write(notation, divisor)` returns a script and its criterion."""
