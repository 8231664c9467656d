"""What a player's seat sees and may do. No Qt and no network."""
