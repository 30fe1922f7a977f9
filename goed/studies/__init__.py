"""Whole pieces of work that join corpora, learners and analysis."""
