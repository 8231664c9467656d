"""The fight screen, which is also the party screen."""
