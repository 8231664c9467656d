"""The end of a fight: its summary, and what the GM hands out."""
