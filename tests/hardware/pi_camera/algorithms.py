"""Exposure, white balance and focus, at the pace of libcamera's for a Module 3 on a Pi 4.

The figures are those of `src/ipa/rpi` in Raspberry Pi's libcamera 0.7: `agc_channel.cpp`, `awb.cpp`, `af.cpp`
and the tuning file `vc4/data/imx708.json`.
"""

from collections import deque

import cv2
import numpy as np

from tests.hardware.pi_camera.room import GAMMA

TARGET = 0.16
LUX_MICROSECONDS = 14.2e6
"""Light times exposure times gain that brings a mid grey to the target."""
READOUT_SECONDS = 0.0175
STAGES = {
    0: [(15_000, 1), (30_000, 2), (60_000, 4), (66_666, 16)],
    1: [(5_000, 2), (10_000, 4), (20_000, 6), (66_666, 16)],
}
"""For the normal and the short mode: the time is raised to each limit, and then the gain."""
IDLE, SCANNING, FOCUSED, FAILED = range(4)


class Exposure:
    def __init__(self):
        self.total, self.frames = 1000.0, 0
        self.coming = deque([(1000.0, 1.0, 1.0)] * 2)  # a sensor obeys two frames late

    def step(self, wanted_total, controls, most_gain):
        self.frames += 1
        longest = controls["FrameDurationLimits"][1] - 600
        if controls["ExposureTimeMode"] and controls["AnalogueGainMode"]:
            time, gain = min(controls["ExposureTime"], longest), controls["AnalogueGain"]
            self.total = time * gain
        else:
            wanted_total = min(wanted_total, longest * 16)
            gap = abs(self.total / wanted_total - 1)
            speed = 1 if self.frames <= 5 else 0 if gap < 0.02 else 0.15**0.5 if gap < 0.2 else 0.15
            self.total += speed * (wanted_total - self.total)
            time = self._time(STAGES[controls["AeExposureMode"]], longest)
            period = controls["AeFlickerPeriod"] * controls["AeFlickerMode"]
            if period and time >= period:
                time -= time % period
            gain = self.total / time
        self.coming.append((time, min(gain, most_gain), min(max(gain / most_gain, 1), 4)))

    def _time(self, stages, longest):
        gain = 1
        for limit, next_gain in stages:
            time = min(limit, longest, self.total / gain)
            gain = next_gain
            if time * gain >= self.total:
                break
        return time


class WhiteBalance:
    def __init__(self):
        self.gains = self.goal = np.array([1.8, 2.0])
        self.frames = self.waited = 0

    def step(self, estimate, controls):
        self.frames += 1
        self.waited += 1
        if all(controls["ColourGains"]):
            self.gains = self.goal = np.array(controls["ColourGains"])
            return
        if self.frames < 10 or self.waited >= 10:
            self.goal, self.waited = estimate, 0
        self.gains = self.gains + (1 if self.frames < 10 else 0.05) * (self.goal - self.gains)


class Focus:
    def __init__(self):
        self.dioptres, self.state = 1.0, IDLE

    def step(self, subject, controls):
        if controls["AfMode"] != 2:
            self.dioptres, self.state = controls.get("LensPosition", self.dioptres), IDLE
            return
        # The share of the way that a frame covers depends on the picture: a third is our guess.
        move = (min(subject, 15 if controls["AfRange"] else 12) - self.dioptres) / 3
        self.state = SCANNING if abs(move) > 1.5 else FOCUSED
        self.dioptres += min(max(move, -1.5), 1.5)


class Algorithms:
    """One run of the camera, from its start."""

    def __init__(self, has_lens, most_gain):
        self.exposure, self.balance, self.focus = Exposure(), WhiteBalance(), Focus() if has_lens else None
        self.most_gain = most_gain
        self.chance = np.random.default_rng(0)
        self.controls = dict.fromkeys(
            ("ExposureTimeMode", "AnalogueGainMode", "AeExposureMode", "AeFlickerMode", "AeFlickerPeriod"), 0
        ) | {"AfMode": 0, "AfRange": 0, "ColourGains": (0, 0), "FrameDurationLimits": (33_333, 33_333)}

    def obey(self, asked):
        """A value counts only in manual mode, and manual mode with no value keeps the present one."""
        controls, (time, gain, _digital) = self.controls, self.exposure.coming[-1]
        if "AeEnable" in asked:
            asked = dict.fromkeys(("ExposureTimeMode", "AnalogueGainMode"), not asked["AeEnable"]) | asked
        for name, present in (("ExposureTime", time), ("AnalogueGain", gain)):
            if asked.get(f"{name}Mode"):
                controls[name] = present
        if "AwbEnable" in asked:
            controls["ColourGains"] = (0, 0) if asked["AwbEnable"] else tuple(self.balance.gains)
        if "AfMode" in asked:
            controls.pop("LensPosition", None)
        controls |= asked

    def shoot(self, room, seconds):
        """The picture in B, G, R, and its metadata."""
        time, gain, digital = self.exposure.coming.popleft()
        reflectance = room.reflectance()
        row_starts = seconds + np.linspace(0, READOUT_SECONDS, len(reflectance))
        lit = reflectance * room.light(row_starts, time / 1e6)
        red, blue = self.balance.gains / room.lamp
        linear = lit * np.float32([blue, 1, red]) * np.float32(time * gain * digital / LUX_MICROSECONDS)
        noise = 1.5 * self.chance.standard_normal((*linear.shape[:2], 1), np.float32)
        levels = 255 * cv2.pow(linear, 1 / GAMMA) + noise
        lux = max(float(lit.mean()) / TARGET, 1e-3)  # as on a Pi, only the picture's mean
        metadata = {
            "SensorTimestamp": round(seconds * 1e9),
            "ExposureTime": int(time),
            "AnalogueGain": gain,
            "DigitalGain": digital,
            "ColourGains": tuple(self.balance.gains.tolist()),
            "Lux": lux,
        }
        # A scene that is mostly of one colour misleads the white balance, part of the way.
        mean = np.array(cv2.mean(reflectance)[:3]) + 1e-6
        self.balance.step(np.array(room.lamp) * (mean[1] / mean[[2, 0]]) ** 0.3, self.controls)
        self.exposure.step(LUX_MICROSECONDS / lux, self.controls, self.most_gain)
        if self.focus:
            self.focus.step(room.subject_dioptres, self.controls)
            metadata |= {"AfState": self.focus.state, "LensPosition": self.focus.dioptres}
        return (levels + 0.5).clip(0, 255).astype(np.uint8), metadata
