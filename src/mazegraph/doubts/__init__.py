"""Testing a route against the picture itself, and saying what blocks a maze that has none."""
