"""Format 2: payloads have more fields and events, which format 1's reader would take for damage."""


def upgrade() -> None:
    """Each new field has a default that means what its absence did, so nothing is rewritten."""
