"""The victim of the kill test of a session. It imports no pytest, so that it starts quickly."""

from pathlib import Path
from random import Random

from gm_assistant.services.campaign import Campaign
from gm_assistant.services.session.session import Session


def press_enter_for_ever(path):
    """Prints a step's number at the moment when the window would be told of it."""
    campaign = Campaign.open(Path(path))
    play, session = campaign.current(), Session(campaign, Random(1))
    composer = session.composer(play)
    session.listen(lambda notice: print(play.history.cursor, flush=True))
    while True:
        composer.submit()
