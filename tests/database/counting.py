"""A victim that writes for ever, and prints the number of each step that it has stored."""

from itertools import count
from pathlib import Path

from database.file import CampaignFile


def count_for_ever(path):
    file = CampaignFile.create(Path(path), {"a": "0", "b": "0"})
    print(0, flush=True)
    for step in count(1):
        with file.write() as connection:
            for key in "ab":
                body = f"{step:<{step * 7919 % 30000}}"
                connection.exec_driver_sql("UPDATE setting SET body = ? WHERE key = ?", (body, key))
        print(step, flush=True)
