"""The map, for the GM's window and the players'. All of it is imported on first use."""
