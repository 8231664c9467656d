"""The server that the players' phones talk to, and their page."""
