"""The view data and the GM tools that every system shares."""
