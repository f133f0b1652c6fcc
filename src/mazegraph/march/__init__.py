"""Floods and fronts over the cells of a floor. Ends, routes and checks all use them."""
