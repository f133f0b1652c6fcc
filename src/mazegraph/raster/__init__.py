"""Tools for masks and pictures that know nothing of mazes: pieces, rays, widths, tones and resampling."""
