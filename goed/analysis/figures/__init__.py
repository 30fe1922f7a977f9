"""Figures fit for a journal: vector, colour-blind safe, one colour for each theory throughout."""
