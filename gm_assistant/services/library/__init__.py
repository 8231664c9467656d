"""What the GM keeps for any fight: sheets, books and the rules reference."""
