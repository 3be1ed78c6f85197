"""A QEMU guest that stands in for a Pi: its displays, touch panel, keyboard, USB port and power lead."""

import contextlib
import json
import socket
import struct
import subprocess
import time
from pathlib import Path

import numpy as np
from PIL import Image

PATIENCE = 300
"""Seconds for any one thing to happen, not counting those in which the host was too busy to run the guest."""
_HUNG = 900
"""Seconds for an answer from QEMU or the agent."""


class Machine:
    def __init__(self, folder, displays):
        """`displays` has each connector's name and size. The last is the touch panel."""
        self.folder, self._panel = folder, len(displays) - 1
        sizes = list(displays.values())
        self._closing = contextlib.ExitStack()
        monitor, monitor_end = socket.socketpair()
        agent, agent_end = socket.socketpair()
        line = "root=/dev/vda rootfstype=ext4 rw console=ttyS0 quiet mitigations=off no_timer_check"
        line += " cryptomgr.notests systemd.default_timeout_start_sec=600"
        line += " systemd.default_device_timeout_sec=600"
        line += " modprobe.blacklist=snd_hda_intel"  # the sound card is not seen until a step loads this
        options = f"""
            -nodefaults -no-reboot -S -machine q35,sata=off,smbus=off -accel tcg
            -cpu Nehalem -m 2G -display none
            -kernel kernel -initrd initrd -drive file=disk,format=raw,if=virtio -serial file:console.log
            -chardev socket,id=monitor,fd={monitor_end.fileno()} -mon monitor,mode=control
            -chardev socket,id=agent,fd={agent_end.fileno()}
            -device virtio-serial -device virtserialport,chardev=agent -device qemu-xhci
            -device virtio-gpu-pci,id=gpu,max_outputs={len(sizes)},xres={sizes[0][0]},yres={sizes[0][1]}
            -audiodev none,id=silence -device intel-hda -device hda-output,audiodev=silence
            -vnc unix:panel.socket,display=gpu,head={self._panel}
        """
        with monitor_end, agent_end:
            self._qemu = subprocess.Popen(
                [
                    "qemu-system-x86_64",
                    *options.split(),
                    "-append",
                    f"{line} pi.connectors={','.join(displays)}",
                ],
                cwd=folder,
                pass_fds=(monitor_end.fileno(), agent_end.fileno()),
            )
        self._monitor, self._agent = self._lines(monitor), self._lines(agent)
        self._monitor.readline()
        self.order("qmp_capabilities")
        self._plug_in_panel(sizes[-1])
        self.order("cont")

    def wait(self, what, done):
        end = self._clock() + PATIENCE
        while not done():
            assert self._clock() < end, f"gave up waiting for {what}"
            time.sleep(0.3)

    def cut_power(self):
        self._qemu.kill()
        self._qemu.wait()
        with contextlib.suppress(OSError):
            self._closing.close()

    def pixels(self):
        self.order("screendump", filename="dump.ppm", device="gpu", head=self._panel)
        with Image.open(self.folder / "dump.ppm") as picture:
            return np.array(picture)

    def keys(self, *chords):
        for chord in chords:
            keys = [{"type": "qcode", "data": key} for key in chord.split("-")]
            # Down and up in one go: a slow guest would repeat a held key.
            events = [
                {"type": "key", "data": {"down": down, "key": key}} for down in (True, False) for key in keys
            ]
            self.order("input-send-event", events=events)

    def plug_in(self, stick):
        file = {"driver": "file", "filename": str(stick)}
        self.order("blockdev-add", **{"driver": "raw", "node-name": stick.name, "file": file})
        self.order("device_add", driver="usb-storage", id="stick", drive=stick.name, removable=True)

    def pull_stick(self):
        self.order("device_del", id="stick")

    def shell(self, command):
        return self.ask("shell", command)

    def ask(self, *job):
        """See overlay/usr/local/sbin/agent.py."""
        print(json.dumps(job), file=self._agent, flush=True)
        return json.loads(self._agent.readline())

    def order(self, command, **arguments):
        print(json.dumps({"execute": command, "arguments": arguments}), file=self._monitor, flush=True)
        while "event" in (answer := json.loads(self._monitor.readline())):
            pass
        assert "error" not in answer, f"{command}: {answer['error']['desc']}"
        return answer["return"]

    def journal(self):
        text = (self.folder / "console.log").read_text(errors="replace")
        with contextlib.suppress(OSError, ValueError):  # it may be off, or never have started
            text += self.shell("journalctl --boot --lines=150; journalctl --boot --namespace=companion")
        return text

    def _clock(self):
        queued = [0]
        for thread in Path(f"/proc/{self._qemu.pid}/task").glob("*/schedstat"):
            with contextlib.suppress(OSError):
                queued.append(int(thread.read_text().split()[1]))
        return time.monotonic() - max(queued) / 1e9

    def _lines(self, link):
        link.settimeout(_HUNG)
        return self._closing.enter_context(self._closing.enter_context(link).makefile("rw"))

    def _plug_in_panel(self, size):
        """QEMU connects a second display only when a VNC viewer gives it a size."""
        with socket.socket(socket.AF_UNIX) as viewer, contextlib.chdir(self.folder):
            viewer.settimeout(_HUNG)
            viewer.connect("panel.socket")
            hello = b"RFB 003.003\n\1"
            resize = struct.pack(">BxHHBx IHHHHI", 251, *size, 1, 0, 0, 0, *size, 0)
            viewer.sendall(hello + resize)
            viewer.shutdown(socket.SHUT_WR)
            while viewer.recv(4096):
                pass
