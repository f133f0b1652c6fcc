"""Puzzle books and drawn attempts with known faults, for the tests, the benchmarks and the figures."""
