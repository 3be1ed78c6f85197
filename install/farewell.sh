#!/bin/sh
# systemd runs this last of all. It shows the app's "You can unplug me now", if no disk can still be written.
[ "$1" = poweroff ] || exit 0
! grep -q '^/dev/[^ ]* [^ ]* [^ ]* rw' /proc/mounts || exit 0
for picture in /run/companion/farewell/fb*; do
    [ -f "$picture" ] || exit 0
    printf '\033[?25l' >/dev/tty0 # the console's cursor would blink through it
    setpriv --reuid=@USER@ cat "$picture" >"/dev/${picture##*/}"
done
sleep 5
