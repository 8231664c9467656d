"""What a link can lead to, and a page's links as they are typed and as they are stored."""

from database import pages, writings
from gm_assistant.formats.links import Link, Target, with_links, writable
from gm_assistant.rules.core import limits
from gm_assistant.rules.core.model import fold
from gm_assistant.services.fights.contents import Contents
from gm_assistant.services.journal.pages import Journal, too_long
from gm_assistant.text.collation import searchable
from gm_assistant.text.keyboard import on_other_layout


class Names:
    """As they are when it is made. Of namesakes a page comes first, then a sheet, then an encounter."""

    def __init__(self, campaign: Contents) -> None:
        begun = campaign.encounters.of("prepared", "running", "finished")
        named = [
            *((Target("page", it.id), it.name) for it in Journal(campaign.store).pages()),
            *((Target("sheet", it.id), it.name) for it in campaign.roster.entries()),
            *((Target("encounter", it.id), it.name) for it in reversed(begun)),
        ]
        self._names = {target: writable(name) for target, name in named if name.strip()}
        self._targets = {fold(name): target for target, name in reversed(self._names.items())}

    def target(self, link: Link) -> Target | None:
        return link.target if link.target in self._names else self._targets.get(fold(writable(link.name)))

    def link_to(self, target: Target) -> Link:
        """As it is typed: with its target only if the name alone would mean another."""
        name = self._names[target]
        return Link(name, None if self._targets[fold(name)] == target and "#" not in name else target)

    def completions(self, typed: str, most: int) -> list[Target]:
        """Those whose name begins so come first."""
        names = [(searchable(name), target) for target, name in self._names.items()]
        for text in (searchable(typed), searchable(on_other_layout(typed))):
            words = text.split()
            if found := [it for it in names if all(word in it[0] for word in words)]:
                found.sort(key=lambda it: (it[0] != text, not it[0].startswith(text)))
                break
        return [target for _, target in found[:most]]

    def to_store(self, typed: str) -> str:
        if len(typed) > limits.TEXT_LENGTH:
            raise too_long()
        return self.pinned(typed)

    def pinned(self, text: str) -> str:
        return with_links(text, lambda link: str(link._replace(target=self.target(link) or link.target)))

    def to_type(self, stored: str) -> str:
        return with_links(stored, self._as_typed)

    def _as_typed(self, link: Link) -> str:
        """A rename leaves the GM's words alone: the stranger's true name must not slip into a handout."""
        if link.target is None or link.target not in self._names:
            return str(link)
        now = self.link_to(link.target)
        if fold(now.name) == fold(link.name):
            return str(link._replace(target=now.target))
        return str(now._replace(label="" if link.words == now.name else link.words))


def pin_links(campaign: Contents) -> None:
    """Tie each link that was written before its target to it, so that it too outlives a rename."""
    with campaign.store.reading() as sql:
        linking = {id: body for id, _, _, body in writings.pages(sql) if "[[" in body}
    if not linking:
        return
    names = Names(campaign)
    with campaign.store.writing() as sql:
        for id, body in linking.items():
            if (pinned := names.pinned(body)) != body:
                pages.change(sql, id, body=pinned)
