#!/usr/bin/env bash
# Runs the real install/pi.sh twice in an emulated arm64 Debian, then tries what it installed.
# Run it, as root on Debian, when install/ or a dependency changes. It takes the tracked files as they are now.
set -euo pipefail
usage="usage: tools/try_installer.sh [--keep DIR] [bookworm] [trixie]    DIR keeps the bare systems for the next try"
tools=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)

refuse() {
    echo "try_installer: $*" >&2
    exit 2
}

keep='' releases=()
while [ $# -gt 0 ]; do
    case $1 in
    bookworm | trixie) releases+=("$1") ;;
    --keep)
        [ $# -gt 1 ] || refuse "--keep needs a folder"
        keep=$(realpath -m "$2")
        shift
        ;;
    -h | --help) echo "$usage" && exit ;;
    *) refuse "unknown option $1"$'\n'"$usage" ;;
    esac
    shift
done
[ ${#releases[@]} -gt 0 ] || releases=(bookworm trixie)
[ "$(id -u)" = 0 ] || refuse "run this with sudo"
command -v apt-get >/dev/null || refuse "this needs Debian"

apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
"${apt[@]}" update
"${apt[@]}" install --yes --no-install-recommends debian-archive-keyring git mmdebstrap python3-pip qemu-user-static >/dev/null

if [ -z "$keep" ]; then
    keep=$(mktemp -d)
    trap 'rm -rf --one-file-system "$keep"' EXIT
fi
mkdir -p "$keep"
chmod a+x "$keep"

# Mounts, processes and the rule that sends arm64 programs to QEMU all end with the command.
apart() {
    # Only a parent may give a namespace all the users, which apt and runuser need.
    # shellcheck disable=SC2016
    unshare --user sh -c 'until grep -q . /proc/self/gid_map; do sleep 0.1; done; exec "$@"' - \
        unshare --mount --pid --kill-child --mount-proc "$@" &
    local child=$!
    # shellcheck disable=SC2064
    trap "kill -KILL $child" INT TERM
    while [ "/proc/$child/ns/user" -ef /proc/self/ns/user ]; do sleep 0.1; done
    echo "0 0 65536" | tee "/proc/$child/uid_map" >"/proc/$child/gid_map"
    wait "$child"
}

cat <<'END'
This is no Pi. Stood in for: the model and the processor in /proc, and python3-picamera2 and python3-lgpio, which
Debian lacks. systemd only edits its files, so no service starts. There is no display, camera, pin or sound card.
END
for release in "${releases[@]}"; do
    began=$SECONDS commit=$(git -C "$tools" describe --always --dirty)
    apart bash "$tools/pi_root/host.sh" "$release" "$keep"
    echo "== $release passed at $commit, in $(((SECONDS - began + 30) / 60)) minutes"
done
