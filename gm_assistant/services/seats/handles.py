"""Ids for the wire. A combatant's own id is its first name, which may be a secret."""

import secrets
from hashlib import blake2s

_KEY = secrets.token_bytes(16)


def handle(of: str | bytes) -> str:
    """The same until the app ends, and no way back to what it stands for."""
    return blake2s(of.encode() if isinstance(of, str) else of, key=_KEY, digest_size=9).hexdigest()
