"""The Journal tab, and drawing a page wherever it is shown."""
