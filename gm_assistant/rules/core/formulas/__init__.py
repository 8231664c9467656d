"""The formula language (GM-7): `syntax` reads it, `bound` fills in names, and `counting` gives the odds."""
