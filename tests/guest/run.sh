#!/usr/bin/env bash
# Installs what the guest test needs, and runs it. It needs root on x86-64 Debian. `--help` lists its arguments.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
if [ "$(id -u)" != 0 ]; then
    echo "Building the guest's disk needs root." >&2
    exit 2
fi
tools/set_up.sh test
packages=(qemu-system-x86 mmdebstrap debian-archive-keyring e2fsprogs dosfstools mtools fdisk)
if [ "$(dpkg-query -W -f '${db:Status-Status}\n' "${packages[@]}" 2>&1 | sort -u)" != installed ]; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}" >/dev/null
fi
export PATH=$PATH:/usr/sbin:/sbin
exec env -u WAYLAND_DISPLAY xvfb-run --auto-servernum --server-args "-screen 0 1280x1280x24" \
    "${VENV:-.venv}/bin/python" -m tests.guest "$@"
