"""Format 2: payloads have more fields and events, which format 1's reader would take for damage."""

from database.migrations import v2_journal, v2_maps, v2_rewards


def upgrade() -> None:
    """Each new field has a default that means what its absence did, so nothing is rewritten."""
    v2_journal.upgrade()
    v2_rewards.upgrade()
    v2_maps.upgrade()
