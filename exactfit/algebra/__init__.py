"""The maths tree, its printers and notations, and the step checker."""
