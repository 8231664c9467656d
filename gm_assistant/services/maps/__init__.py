"""A campaign's maps: keeping them, editing them, and what a drag on one would do."""
