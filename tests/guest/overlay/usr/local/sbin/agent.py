"""Runs in the guest: a touch panel made with uinput, and a root shell. One line of JSON each way."""

import fcntl
import json
import os
import struct
import subprocess
from pathlib import Path

# From linux/input-event-codes.h and linux/uinput.h.
SYN, KEY, ABS, BTN_TOUCH, DIRECT = 0, 1, 3, 0x14A, 1
X, Y, SLOT, MT_X, MT_Y, TRACKING_ID = 0, 1, 0x2F, 0x35, 0x36, 0x39
SET_EVENT, SET_KEY, SET_PROPERTY = 0x40045564, 0x40045565, 0x4004556E
SET_UP_AXIS, SET_UP, CREATE = 0x401C5504, 0x405C5503, 0x5501
FULL = 4095

panel = os.open("/dev/uinput", os.O_WRONLY)
for request, value in ((SET_EVENT, KEY), (SET_EVENT, ABS), (SET_KEY, BTN_TOUCH), (SET_PROPERTY, DIRECT)):
    fcntl.ioctl(panel, request, value)
for axis, most in {X: FULL, Y: FULL, MT_X: FULL, MT_Y: FULL, SLOT: 9, TRACKING_ID: 65535}.items():
    fcntl.ioctl(panel, SET_UP_AXIS, struct.pack("H6i", axis, 0, 0, most, 0, 0, 0))
fcntl.ioctl(panel, SET_UP, struct.pack("4H80sI", 0x18, 0, 0, 0, b"Touch panel", 0))
fcntl.ioctl(panel, CREATE)


def report(*events):
    os.write(panel, b"".join(struct.pack("2l2Hi", 0, 0, *event) for event in (*events, (SYN, 0, 0))))


def press(across, down):
    x, y = round(across * FULL), round(down * FULL)
    place = ((ABS, axis, value) for axis, value in ((MT_X, x), (MT_Y, y), (X, x), (Y, y)))
    report((ABS, TRACKING_ID, 1), *place, (KEY, BTN_TOUCH, 1))


def lift():
    report((ABS, TRACKING_ID, -1), (KEY, BTN_TOUCH, 0))


def tap(across, down):
    press(across, down)
    lift()


def shell(command):
    done = subprocess.run(command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    return done.stdout.decode(errors="replace")


(port,) = Path("/dev").glob("vport*p1")
link = os.open(port, os.O_RDWR)
with os.fdopen(link, closefd=False) as orders, os.fdopen(link, "w", buffering=1) as answers:
    for line in orders:
        job, *arguments = json.loads(line)
        answer = {"press": press, "lift": lift, "tap": tap, "shell": shell}[job](*arguments)
        print(json.dumps(answer), file=answers)
