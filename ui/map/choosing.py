"""Giving a fight or an encounter its map: a blank table, a file, or one that the campaign has."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from pathlib import Path
from typing import TypeVar

from gm_assistant.formats.files import BadFile
from gm_assistant.formats.map_files import PICTURE_SUFFIXES, VTT_SUFFIXES, MapFile, read_map
from gm_assistant.formats.reading import Progress
from gm_assistant.rules.core.fight import fresh_names
from gm_assistant.rules.core.geometry.layout import BattleMap
from gm_assistant.text.catalog import tr
from ui.map.pictures import decoding, worker
from ui.map.stage import Stage
from ui.transfer.progress import Cancelled, watched
from ui.widgets.file_dialogs import Place, chosen, file_dialog, usual_folder
from ui.widgets.menus import MenuItem
from ui.widgets.messages import tell

T = TypeVar("T")
_POLL_SECONDS = 0.02


class Choice:
    """`chose` is called once the stage has a new map, with what the GM should know of it."""

    def __init__(self, stage: Stage, chose: Callable[[MapFile], object]) -> None:
        self._stage, self._desk, self._chose = stage, stage.desk, chose
        self._atlas = stage.desk.campaign.maps

    def menu_items(self) -> list[MenuItem]:
        present = self._stage.fight.map
        others = [it for it in self._atlas.entries() if not present or it.id != present.id]
        items = [
            MenuItem(tr("map_ui.blank"), "", self._blank),
            MenuItem(tr("map_ui.from_file"), "", self._browse),
            *(MenuItem(it.name, "", partial(self._take_kept, it.id)) for it in others),
            *(MenuItem(it.name, "", partial(self._keep, it.id, False), "map_ui.delete") for it in others),
            *(
                MenuItem(it.name, "", partial(self._keep, it.id, True), "map_ui.restore")
                for it in self._atlas.entries(deleted=True)
            ),
        ]
        return (
            [*items, MenuItem(tr("map_ui.take_off"), "", partial(self._stage.set_map, None))]
            if present
            else items
        )

    def take_file(self, path: Path) -> None:
        try:
            with watched(self._desk.window, tr("map_ui.opening", name=path.name), at_once=True) as progress:
                read = _result(worker.submit(read_map, path), progress)
                picture = read.map.picture
                if picture and not _result(decoding(picture.digest, lambda: read.picture), progress):
                    raise BadFile(tr("map_files.picture_damaged"))
        except BadFile as error:
            tell(self._desk.window, f"{path.name}: {error}")
        except Cancelled:
            return
        else:
            self._add(read)

    def _browse(self) -> None:
        kinds = " ".join(f"*{it}" for it in (*VTT_SUFFIXES, *PICTURE_SUFFIXES))
        filters = [f"{tr('map_ui.files')} ({kinds})", f"{tr('app.all_files')} (*)"]
        last = self._desk.preferences.get("maps_folder", "")
        folders = (Path(last) if last else None, usual_folder(Place.PicturesLocation))
        if path := chosen(file_dialog(self._desk.window, tr("map_ui.map"), filters, *folders)):
            self._desk.preferences.set("maps_folder", str(path.parent))
            self.take_file(path)

    def _blank(self) -> None:
        (name,) = fresh_names(tr("map_ui.table"), 1, {it.name for it in self._atlas.entries()})
        self._add(MapFile(self._atlas.blank(name), None))

    def _add(self, read: MapFile) -> None:
        added: list[BattleMap] = []
        if self._desk.store(lambda: added.append(self._atlas.adopt(read.map, read.picture))):
            self._put_on(read._replace(map=added[-1]))

    def _take_kept(self, id: str) -> None:
        self._put_on(MapFile(self._atlas[id], None))

    def _put_on(self, read: MapFile) -> None:
        if self._stage.set_map(read.map):
            self._chose(read)

    def _keep(self, id: str, keep: bool) -> None:
        self._desk.store(partial(self._atlas.restore if keep else self._atlas.delete, id))


def _result(future: Future[T], progress: Progress) -> T:
    while not wait([future], _POLL_SECONDS).done:
        progress(0, 0)
    return future.result()
