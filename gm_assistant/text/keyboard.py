"""Keys are named as on a PC (`Ctrl+Z`, `Ins`, `F5`). This says what stands for them on other keyboards."""

import re
from functools import cache, lru_cache
from itertools import combinations

_RUSSIAN = "йцукенгшщзхъфывапролджэячсмитьбю"
_LATIN = "qwertyuiop[]asdfghjkl;'zxcvbnm,."

LATIN_KEYS = dict(zip(_RUSSIAN.upper(), _LATIN.upper(), strict=True))
_SWAPPED = str.maketrans(_RUSSIAN + _LATIN, _LATIN + _RUSSIAN)

# On a Mac, Qt calls the Command key Ctrl, and the Control key Meta.
MODIFIERS = ("Ctrl", "Meta", "Alt", "Shift")
_NOT_ON_A_MACBOOK = {
    **{f"F{number}": f"Meta+{key}" for number, key in enumerate("1234567890-=", 1)},
    "Ins": "Meta+I",
    "Del": "Ctrl+Backspace",
    "PgUp": "Alt+Up",
    "PgDown": "Alt+Down",
    "Home": "Ctrl+Up",
    "End": "Ctrl+Down",
}
# With Command, these hide, minimise or close the window, or go to another.
_TAKEN_BY_MACOS = {f"Ctrl+{key}": f"Meta+{key}" for key in ("H", "M", "W", "Tab", "`")}
_MAC_MODIFIERS = {"Meta": "⌃", "Alt": "⌥", "Shift": "⇧", "Ctrl": "⌘"}
_MAC_SIGNS = {"Enter": "↩", "Backspace": "⌫", "Up": "↑", "Down": "↓", "Left": "←", "Right": "→"}

_CHORD = re.compile(r"((?:(?:Ctrl|Meta|Alt|Shift)\+)*)(.*)", re.DOTALL)
_MENTION = re.compile(
    r"\b(?:(?:Ctrl|Alt|Shift)\+)+(?:\w+|\S)"
    r"|\b(?:F1[0-2]|F[1-9]|Ins|Del|PgUp|PgDown|Backspace)\b"
    r"|\bEnter\b(?! (?:an?|the|its?|your)\b)"  # not the verb
)

_mac = False


def on_other_layout(text: str) -> str:
    """What the same presses would have typed: `вфтш` for `dani`."""
    return text.lower().translate(_SWAPPED)


def is_mac() -> bool:
    return _mac


def set_mac(mac: bool) -> None:
    """For the window to call. In a terminal, Ctrl+C is Ctrl+C on a Mac too."""
    global _mac
    _mac = mac


def parts(key: str) -> tuple[set[str], str]:
    """The modifiers, and the key that is pressed with them."""
    held, last = _CHORD.findall(key)[0]
    return set(held.split("+")[:-1]), last


def chord(held: set[str], last: str) -> str:
    return "+".join([*(it for it in MODIFIERS if it in held), last])


def mac_key(key: str) -> str:
    """What is pressed on a MacBook for this key."""
    held, last = parts(key)
    more, last = parts(_NOT_ON_A_MACBOOK.get(last, last))
    return _TAKEN_BY_MACOS.get(key) or chord(held | more, last)


@cache
def _meanings() -> dict[str, str]:
    helds = [set(it) for count in range(4) for it in combinations(("Ctrl", "Alt", "Shift"), count)]
    keys = [*_TAKEN_BY_MACOS, *(chord(held, last) for held in helds for last in _NOT_ON_A_MACBOOK)]
    return {mac_key(key): key for key in reversed(keys)}


def meant(pressed: str) -> str:
    """The key that this press stands for on the present system."""
    return _meanings().get(pressed, pressed) if _mac else pressed


def written(key: str) -> str:
    """As the present system writes it: `⌘Z` on a Mac."""
    return _as_on_a_mac(key) if _mac else key


def with_written_keys(phrase: str) -> str:
    """For our own phrases only: a user's `F5` is no key."""
    return _MENTION.sub(lambda found: written(found[0]), phrase) if _mac else phrase


@lru_cache(maxsize=512)
def _as_on_a_mac(key: str) -> str:
    held, last = parts(mac_key(key))
    return "".join(sign for name, sign in _MAC_MODIFIERS.items() if name in held) + _MAC_SIGNS.get(last, last)
