"""The day that a moment of play belongs to."""

import time
from datetime import datetime, timedelta

# A game that runs past midnight is still that evening's.
DAY_TURNS_AT = 6


def today() -> str:
    return (datetime.fromtimestamp(time.time()) - timedelta(hours=DAY_TURNS_AT)).date().isoformat()
