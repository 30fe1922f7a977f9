"""The loop that feeds and questions learners, the workers that run it, and the run folder."""
