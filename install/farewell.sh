#!/bin/sh
# systemd runs this last of all. It shows the app's "You can unplug me now", if no disk can still be written.
[ "$1" = poweroff ] || exit 0

is_writable() {
    grep -q '^/dev/[^ ]* [^ ]* [^ ]* rw' /proc/mounts
}

# Pi OS Trixie swaps to zram, which holds a file on the card through a loop device. systemd lets go of neither.
if is_writable; then
    for zram in /sys/block/zram*; do echo 1 >"$zram/reset"; done
    losetup --detach-all
    for _try in 1 2 3; do
        mount -o remount,ro / && break
        sleep 1
    done
fi
! is_writable || exit 0
for picture in /run/companion/farewell/fb*; do
    [ -f "$picture" ] || exit 0
    printf '\033[?25l' >/dev/tty0 # the console's cursor would blink through it
    setpriv --reuid=@USER@ cat "$picture" >"/dev/${picture##*/}"
done
sleep 5
