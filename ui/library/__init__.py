"""The Library tab: the campaign's books and conditions, and bringing them to and from a file."""
