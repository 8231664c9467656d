"""`search`."""

import json
from argparse import Namespace

from gm_assistant.services.campaign import Campaign
from gm_assistant.services.journal.search import Search
from gm_assistant.text.catalog import tr


def search(arguments: Namespace) -> int:
    with Campaign.open(arguments.campaign, writer=False) as campaign:
        index = Search(campaign)
        hits = [index.in_full(hit) for hit in index.find(" ".join(arguments.text))]
    if arguments.json:
        found = [{"kind": hit.key.kind, "title": hit.title, "excerpt": hit.excerpt} for hit in hits]
        print(json.dumps(found, ensure_ascii=False))
        return 0
    for hit in hits:
        print(" · ".join(filter(None, (tr(f"journal.kind_{hit.key.kind}"), hit.title, hit.excerpt))))
    if not hits:
        print(tr("app.nothing_found"))
    return 0
