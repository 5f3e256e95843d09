#!/bin/sh
# Installs Sheetapp for this user, over any earlier version. With --uninstall, removes it.
# Characters, settings and earlier versions of characters are never touched.
set -eu

here=$(cd "$(dirname "$0")" && pwd -P)
data=${XDG_DATA_HOME:-$HOME/.local/share}
program=$HOME/.local/lib/sheetapp
command=$HOME/.local/bin/sheetapp
entry=$data/applications/sheetapp.desktop
icon=$data/icons/hicolor/scalable/apps/sheetapp.svg
type=$data/mime/packages/sheetapp.xml

install_all() {
    mkdir -p "$program" "${command%/*}" "${entry%/*}" "${icon%/*}" "${type%/*}"
    if [ "$here" != "$(cd "$program" && pwd -P)" ]; then
        remove_program
        cp -RP "$here/sheetapp" "$here/sheetapp-files" "$here/install.sh" "$program"
        chmod -R u+w "$program"
    fi
    ln -sf "$program/sheetapp" "$command"
    cp -f "$program/sheetapp-files/sheetapp.svg" "$icon"
    cp -f "$program/sheetapp-files/sheetapp.xml" "$type"
    # A desktop entry escapes these signs twice over, and doubles %.
    quoted=$(printf %s "$program/sheetapp" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
    {
        grep -v '^Exec=' "$program/sheetapp-files/sheetapp.desktop"
        printf 'Exec="%s" %%F\n' "$quoted"
    } >"$entry"
    echo "Sheetapp is in your menu. To remove it: \"$program/install.sh\" --uninstall"
}

remove_program() {
    rm -rf "$program/sheetapp" "$program/sheetapp-files" "$program/install.sh"
}

case ${1-} in
"") install_all ;;
--uninstall)
    remove_program
    rm -f "$command" "$entry" "$icon" "$type"
    rmdir "$program" 2>/dev/null || true
    echo "Sheetapp is removed. Your characters and settings are still here."
    ;;
*)
    echo "usage: $0 [--uninstall]" >&2
    exit 2
    ;;
esac

update-mime-database "$data/mime" 2>/dev/null || true
update-desktop-database "$data/applications" 2>/dev/null || true
