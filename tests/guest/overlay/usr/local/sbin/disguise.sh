#!/bin/sh
# Makes the two folders by which the app takes this machine for a Pi: its model, and its connectors' names.
set -eu
modprobe -a virtio_gpu virtio_console uinput
mkdir -p /run/disguise/real /run/disguise/proc/device-tree /run/disguise/drm
cd /run/disguise

mount -t proc proc real
ln -s /run/disguise/real/[a-z]* /run/disguise/real/1 proc
printf 'Raspberry Pi 4 Model B\0' >proc/device-tree/model

ln -s "$(realpath /sys/class/drm/card0)" drm
number=1 names=$(sed 's/.*pi.connectors=//; s/,/ /g' /proc/cmdline)
for name in $names; do
    ln -s "$(realpath /sys/class/drm/card0-Virtual-$number)" "drm/card0-$name"
    number=$((number + 1))
done
