"""Rough presses counted, the delay from contact to callback, and the cost of waiting, on mock pins."""

import queue
import random
import statistics
import time
from contextlib import closing

from hardware.panel import Panel
from hardware.pins import mock_factory
from hardware.wiring import GROUND, Wiring
from tests.hardware.switches import Switches


def count():
    switches = Switches()
    with closing(switches.panel):
        made, expected = switches.abuse(10_000, seed=2)
    verdict = "exactly those expected" if switches.presses == expected else "NOT those expected"
    print(f"{made} presses, {len(expected)} to count: {len(switches.presses)} counted, {verdict}")
    return switches.presses == expected


def delay(presses=100):
    rng, arrivals, factory, delays = random.Random(0), queue.Queue(), mock_factory(), []
    with closing(Panel(Wiring(), lambda name: arrivals.put(time.perf_counter()), lambda: factory)):
        for number in range(presses):
            pin = factory.pin((17, 23)[number % 2])
            contact = time.perf_counter()
            for _ in range(rng.randrange(4)):
                for to in (GROUND, None):
                    pin.join(to)
                    time.sleep(0.0005)
            pin.join(GROUND)
            delays.append(1000 * (arrivals.get(timeout=5) - contact))
            pin.join(None)
            time.sleep(0.2)
        before = time.process_time()
        time.sleep(5)
        idle = time.process_time() - before
    p95 = statistics.quantiles(delays, n=20)[-1]
    print(f"first contact to callback: median {statistics.median(delays):.1f} ms, 95% within {p95:.1f} ms")
    print(f"waiting: {100 * idle / 5:.3f}% of one core")


if __name__ == "__main__":
    right = count()
    delay()
    raise SystemExit(0 if right else 1)
