"""Pages, game nights and their recaps, and the search through all that the GM has written."""
