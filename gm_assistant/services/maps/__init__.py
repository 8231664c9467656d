"""A campaign's maps: keeping them and editing them."""
