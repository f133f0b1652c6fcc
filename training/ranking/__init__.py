"""Fitting the model that ranks readings, answers and pairs of ends. See docs/ranking.md."""
