"""What run.py does in a checkout. Uses only the standard library, and is not part of the wheel."""
