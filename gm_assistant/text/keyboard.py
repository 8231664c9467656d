"""The same keys on a Latin and a Russian layout."""

_RUSSIAN = "йцукенгшщзхъфывапролджэячсмитьбю"
_LATIN = "qwertyuiop[]asdfghjkl;'zxcvbnm,."

LATIN_KEYS = dict(zip(_RUSSIAN.upper(), _LATIN.upper(), strict=True))
_SWAPPED = str.maketrans(_RUSSIAN + _LATIN, _LATIN + _RUSSIAN)


def on_other_layout(text: str) -> str:
    """What the same presses would have typed: `вфтш` for `dani`."""
    return text.lower().translate(_SWAPPED)
