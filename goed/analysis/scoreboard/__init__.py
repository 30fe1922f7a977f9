"""The scoreboard: how well each theory predicts the past tenses of real children."""
