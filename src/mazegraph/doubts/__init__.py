"""Weighing what the readings say. One fitted model ranks their answers, and what it is unsure of is a doubt.

answers (a route, or none, under each reading) -> evidence (their measures) -> ranking -> suspects.
"""
