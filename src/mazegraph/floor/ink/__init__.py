"""The ink reader: two tones under uneven light, read at full size."""
