"""Lessons: derivations, worked solutions and exercises, each of which yields a document."""
