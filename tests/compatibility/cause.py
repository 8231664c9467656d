"""Prints why a campaign does not open. It runs on the code of any release."""

import sys
from pathlib import Path

from database.errors import StorageError
from database.file import CampaignFile

try:
    CampaignFile.open(Path(sys.argv[1])).close()
except StorageError as error:
    print(error.cause)
