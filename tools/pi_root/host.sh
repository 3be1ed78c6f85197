#!/usr/bin/env bash
# Makes an arm64 Debian pass for a new Pi, and runs guest.sh in it. try_installer.sh gives this its own namespaces.
set -euo pipefail
here=$(dirname "${BASH_SOURCE[0]}")
release=$1 bare=$2/$1-bare root=$2/$1

emulate_arm() {
    export QEMU_CPU=cortex-a72 # a Pi 4: a wheel that needs a newer processor fails here too
    if mount -t binfmt_misc none /proc/sys/fs/binfmt_misc; then
        cat /usr/lib/binfmt.d/qemu-aarch64.conf >/proc/sys/fs/binfmt_misc/register
    else
        echo "Linux before 6.7 has one list of emulators for the whole machine: QEMU must be on it." >&2
    fi
}

# What Pi OS Lite has before the installer runs, as far as it matters to us.
make_bare_system() {
    local mirror
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format='$(REPO_URI)' "Label: Debian" | sed -n 1p)
    apt-config dump | grep -E '^Acquire::(https?::|Check-)' >"$bare.apt" || true
    echo 'Acquire::Languages "none";' >>"$bare.apt"
    rm -rf --one-file-system "$bare.part"
    mmdebstrap --mode=root --skip=check/qemu --variant=apt --architectures=arm64 --aptopt="$bare.apt" \
        --dpkgopt=force-unsafe-io --keyring=/usr/share/keyrings/debian-archive-keyring.gpg \
        --include=ca-certificates,passwd,python3,systemd "$release" "$bare.part" "deb $mirror $release main"
    mv "$bare.part" "$bare"
}

# usage: stand_in MODULE DEPENDENCIES CODE
stand_in() {
    local tree=$root/tmp/$1
    mkdir -p "$tree/DEBIAN" "$tree/usr/lib/python3/dist-packages" "$root/srv/pi"
    echo "$3" >"$tree/usr/lib/python3/dist-packages/$1.py"
    printf '%s\n' "Package: python3-$1" "Version: 0" "Architecture: all" "Depends: $2" \
        "Maintainer: nobody" "Description: a stand-in" >"$tree/DEBIAN/control"
    dpkg-deb --build "$tree" "$root/srv/pi/$1.deb" >/dev/null
    {
        cat "$tree/DEBIAN/control"
        printf 'Filename: ./%s.deb\nSize: %s\nSHA256: %.64s\n\n' \
            "$1" "$(stat -c %s "$root/srv/pi/$1.deb")" "$(sha256sum <"$root/srv/pi/$1.deb")"
    } >>"$root/srv/pi/Packages"
    echo "deb [trusted=yes] file:/srv/pi ./" >"$root/etc/apt/sources.list.d/pi.list"
}

share_network_settings() {
    cp --remove-destination /etc/hosts /etc/resolv.conf "$root/etc/"
    cp /etc/ssl/certs/ca-certificates.crt "$root/etc/ssl/certs/"
    printf '[global]\ncert = /etc/ssl/certs/ca-certificates.crt\n' >"$root/etc/pip.conf"
    python3 -m pip config list | sed -nE "s/^[a-z:]+\.(index-url|proxy|trusted-host)='(.*)'$/\1 = \2/p" |
        tac | sort -su -k1,1 >>"$root/etc/pip.conf" # the last of each wins, as in pip
}

mount_devices() {
    local name
    mount -t tmpfs -o mode=755 none "$root/dev"
    for name in null zero full random urandom tty; do
        touch "$root/dev/$name"
        mount --bind "/dev/$name" "$root/dev/$name"
    done
    mkdir -m 1777 "$root/dev/shm"
    ln -s /proc/self/fd "$root/dev/fd"
    mount -t tmpfs none "$root/sys"
    mkdir -p "$root/sys/devices/system/cpu"
    mount --bind -o ro /sys/devices/system/cpu "$root/sys/devices/system/cpu"

    # Nothing can be added to a real /proc, so this one is links into it.
    mount -t tmpfs -o mode=755 none "$root/proc"
    mkdir "$root/proc/real" "$root/proc/device-tree"
    mount -t proc none "$root/proc/real"
    for name in self 1 meminfo mounts stat sys filesystems cmdline; do ln -s "real/$name" "$root/proc/$name"; done
    printf 'Raspberry Pi 4 Model B Rev 1.5\0' >"$root/proc/device-tree/model"
    for name in $(seq 0 $(($(nproc --all) - 1))); do
        printf '%s\t: %s\n' processor "$name" Features "fp asimd evtstrm crc32 cpuid" "CPU implementer" 0x41 \
            "CPU architecture" 8 "CPU variant" 0x0 "CPU part" 0xd08 "CPU revision" 3
        echo
    done >"$root/proc/cpuinfo"
}

emulate_arm
[ -d "$bare" ] || make_bare_system
rm -rf --one-file-system "$root"
cp -a "$bare" "$root"
# The real picamera2 brings these three, which pip then leaves in place, and breaks on any other NumPy.
stand_in picamera2 "python3-numpy, python3-pil, python3-tqdm" \
    'import numpy; assert numpy.__file__.startswith("/usr/lib/"), "numpy.dtype size changed"'
stand_in lgpio python3 ''
share_network_settings
mount_devices
mkdir "$root/srv/project"
git -C "$here/../.." ls-files -z | tar -C "$here/../.." --null -T - -c | tar -C "$root/srv/project" -x

mapfile -t proxies < <(env | grep -iE '^(https?|no)_proxy=')
env -i "${proxies[@]}" QEMU_CPU="$QEMU_CPU" SYSTEMD_OFFLINE=1 LANG=C.UTF-8 HOME=/root \
    PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin chroot "$root" bash /srv/project/tools/pi_root/guest.sh
