"""An Anima Tactics club night: saved parties, and games between them."""
