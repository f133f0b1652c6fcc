"""The learned reader: a small network says which pixels are wall, and which are marks."""
