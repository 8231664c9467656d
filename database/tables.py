"""The tables of a campaign. What a `body` means is the caller's business."""

from sqlmodel import Field, SQLModel


class Setting(SQLModel, table=True):
    __tablename__ = "setting"

    key: str = Field(primary_key=True)
    body: str


class SheetRow(SQLModel, table=True):
    __tablename__ = "sheet"

    id: int | None = Field(default=None, primary_key=True)
    name: str
    kind: str = Field(index=True)
    # Name and tags, folded by the caller: SQLite cannot fold Cyrillic.
    search_key: str
    deleted: bool = False
    body: str


class PortraitRow(SQLModel, table=True):
    __tablename__ = "portrait"

    sheet_id: int = Field(primary_key=True, foreign_key="sheet.id")
    image: bytes


class BookRow(SQLModel, table=True):
    """An entry of the Skillbook or the Grimoire."""

    __tablename__ = "book_entry"

    shelf: str = Field(primary_key=True)
    name: str = Field(primary_key=True)
    body: str


class EncounterRow(SQLModel, table=True):
    __tablename__ = "encounter"

    id: int | None = Field(default=None, primary_key=True)
    name: str
    status: str
    deleted: bool = False
    # Steps up to the cursor are in force; later ones can be redone.
    cursor: int = 0
    played_at: float = 0
    notes: str = ""
    lineup: str = "[]"


class ArchiveRow(SQLModel, table=True):
    """An encounter's bulky parts, kept out of the row that every step rewrites."""

    __tablename__ = "archive"

    encounter_id: int = Field(primary_key=True, foreign_key="encounter.id")
    opening: bytes
    search_key: str = ""


class PartRow(SQLModel, table=True):
    """One part of a fight as it stands at the cursor."""

    __tablename__ = "fight_part"

    encounter_id: int = Field(primary_key=True, foreign_key="encounter.id")
    key: str = Field(primary_key=True)
    body: str


class StepRow(SQLModel, table=True):
    __tablename__ = "step"

    encounter_id: int = Field(primary_key=True, foreign_key="encounter.id")
    number: int = Field(primary_key=True)
    body: bytes


class PageRow(SQLModel, table=True):
    """A page of the journal. That of a game night has its day, as `2025-03-14`."""

    __tablename__ = "page"

    id: int | None = Field(default=None, primary_key=True)
    title: str
    day: str | None = Field(default=None, index=True, unique=True)
    deleted: bool = False
    body: str


class PictureRow(SQLModel, table=True):
    __tablename__ = "picture"

    id: int | None = Field(default=None, primary_key=True)
    digest: str = Field(index=True, unique=True)
    image: bytes


class HandoutRow(SQLModel, table=True):
    """A page or a picture as it was when the players were shown it."""

    __tablename__ = "handout"

    id: int | None = Field(default=None, primary_key=True)
    day: str
    title: str
    body: str


class StintRow(SQLModel, table=True):
    """Steps of one encounter that were played in a row on one game night."""

    __tablename__ = "stint"

    id: int | None = Field(default=None, primary_key=True)
    encounter_id: int = Field(foreign_key="encounter.id", index=True)
    first: int
    day: str
    # Format 1 kept only the time at which an encounter was last played.
    guessed: bool = False


class RewardRow(SQLModel, table=True):
    __tablename__ = "reward"

    encounter_id: int = Field(primary_key=True, foreign_key="encounter.id")
    body: str


class SheetChangeRow(SQLModel, table=True):
    __tablename__ = "sheet_change"

    id: int | None = Field(default=None, primary_key=True)
    sheet_id: int = Field(foreign_key="sheet.id", index=True)
    at: float
    body: str


class MapRow(SQLModel, table=True):
    __tablename__ = "map"

    id: str = Field(primary_key=True)
    name: str
    deleted: bool = False
    body: bytes


class MapPictureRow(SQLModel, table=True):
    """One piece of a map's picture."""

    __tablename__ = "map_picture"

    digest: str = Field(primary_key=True)
    number: int = Field(primary_key=True)
    piece: bytes


class EncounterMapRow(SQLModel, table=True):
    """The map that an encounter starts on, and who starts where."""

    __tablename__ = "encounter_map"

    encounter_id: int = Field(primary_key=True, foreign_key="encounter.id")
    body: str


class RevisionRow(SQLModel, table=True):
    """One row, whose token every write replaces: equal tokens mean equal campaigns."""

    __tablename__ = "revision"

    token: str = Field(primary_key=True)

    __table_args__ = ({"sqlite_with_rowid": False},)
