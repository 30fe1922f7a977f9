"""From scores to curves, landmarks, figures and the report. It reads tables, never a learner."""
