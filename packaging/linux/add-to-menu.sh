#!/bin/sh
# Puts GM Assistant in this user's application menu. Run it again after moving the folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/gm-assistant.desktop

mkdir -p "$data/applications" "$data/icons/hicolor/scalable/apps"
cp "$here/gm-assistant.svg" "$data/icons/hicolor/scalable/apps/"
# A desktop entry is unescaped twice: as a value, then as a command.
program=$(printf '%s' "$here/gm-assistant" | sed -e 's/[\\"`$]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
{
    grep -v '^Exec=' "$here/gm-assistant.desktop"
    printf 'Exec="%s" open %%f\n' "$program"
} >"$entry"
printf 'Added to the menu / Добавлено в меню: %s\n' "$entry"
