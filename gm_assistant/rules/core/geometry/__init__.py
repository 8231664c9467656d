"""A map and what can be measured on it. It knows bases and walls, but no fight."""
