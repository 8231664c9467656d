"""Plain data for the screens to draw, made from the state of a fight. No Qt."""
