#!/usr/bin/env bash
# Sets everything up and runs the tests, in a virtual display if there can be one. Arguments go to pytest.
# The slow tests are left out: -m "" runs them too. -n 0 keeps to one process.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
tools/set_up.sh test
display=(env)
if command -v xvfb-run >/dev/null; then
    display=(env -u WAYLAND_DISPLAY xvfb-run --auto-servernum --server-args "-screen 0 1920x1280x24")
fi
# Three workers keep two cores busy, because window tests wait for frames.
exec "${display[@]}" "${VENV:-.venv}/bin/python" -m pytest -m "not slow" -n 3 --dist worksteal "$@"
