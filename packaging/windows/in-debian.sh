#!/bin/sh
# in-debian.sh ROOT SHARED COMMAND...
# Runs a command in the Debian system at ROOT, which sees /tmp and the folder SHARED as we do.
# The command may start with NAME=VALUE words, and has no other variables.
# Start it under `unshare --mount`, so that the mounts end with it.
set -eu
root=$1
shared=$2
shift 2
for folder in /dev /proc /tmp "$shared"; do
    mkdir -p "$root$folder"
    mount --rbind "$folder" "$root$folder"
done
exec chroot "$root" env --ignore-environment --chdir="$PWD" "$@"
