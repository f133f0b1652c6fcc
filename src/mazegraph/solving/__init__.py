"""The steps of `Maze.solve` that follow the choice of a floor.

question (what was asked) -> terrain (the floor as corrected) -> itinerary (which stops) -> wayfinding.
"""
