"""Shows that everything the installer asks for exists, ready built, for a 64-bit Pi. Installs nothing.

Run on Debian, on any processor: python install/check_packages.py
"""

import json
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
RELEASES = {"bookworm": ("3.11", 36), "trixie": ("3.13", 41)}
"""Python, and the minor version of glibc."""
VOICE_MODEL = ["onnxruntime", "huggingface_hub"]


def output(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def wheels(release: str, arguments: list[str], scratch: Path) -> list[str]:
    python, glibc = RELEASES[release]
    tags = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, glibc + 1))]
    report = output(
        *(sys.executable, "-m", "pip", "install", "--dry-run", "--quiet", "--ignore-installed"),
        *("--report=-", f"--target={scratch}", "--only-binary=:all:", f"--python-version={python}"),
        *(f"--platform={tag}_aarch64" for tag in tags),
        *arguments,
    )
    return sorted(item["download_info"]["url"].rpartition("/")[2] for item in json.loads(report)["install"])


def debian_packages(release: str, names: list[str], scratch: Path) -> list[str]:
    """Asks this machine's Debian mirror, with package lists of our own."""
    mirrors = output("apt-get", "indextargets", "--format=$(REPO_URI)", "Label: Debian").split()
    if not mirrors:
        raise SystemExit("No Debian mirror is known: run `apt-get update` first.")
    keys = "/usr/share/keyrings/debian-archive-keyring.gpg"
    (scratch / "sources.list").write_text(f"deb [signed-by={keys}] {mirrors[0]} {release} main\n")
    (scratch / "lists/partial").mkdir(parents=True)
    (scratch / "status").touch()
    options = {
        "APT::Architecture": "arm64",
        "APT::Architectures": "arm64",
        "Dir::Etc::SourceList": scratch / "sources.list",
        "Dir::Etc::SourceParts": "-",
        "Dir::State::Lists": scratch / "lists",
        "Dir::State::Status": scratch / "status",
        "Dir::Cache": scratch,
    }
    apt = ["apt-get", *(f"--option={key}={value}" for key, value in options.items())]
    output(*apt, "update", "--error-on=any")
    plan = output(*apt, "install", "--simulate", "--no-install-recommends", *names).splitlines()
    found = (line.replace("(", "").split()[1:3] for line in plan if line.startswith("Inst "))
    return [f"{name} {version}" for name, version in found if name.removesuffix("t64") in names]


def main() -> int:
    needs = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]["dependencies"]
    debian, pi_only = (
        [line for line in part.splitlines() if line[:1].isalpha()]
        for part in (PROJECT / "install/packages.txt").read_text().split("# From Raspberry Pi")
    )
    for release in RELEASES:
        limits = f"--constraint={PROJECT / 'constraints' / release}.txt"
        with tempfile.TemporaryDirectory() as folder:
            try:
                for title, found in (
                    ("app", wheels(release, [limits, *needs], Path(folder))),
                    ("voice", wheels(release, VOICE_MODEL, Path(folder))),
                    ("system", debian_packages(release, debian, Path(folder))),
                ):
                    print(f"{release}, {title}: {len(found)} found", *found, sep="\n  ")
            except subprocess.CalledProcessError as error:
                print(f"{release}: {error.stderr}", file=sys.stderr)
                return 1
    print(
        "Not checked, since Raspberry Pi's own archive has them:",
        *(name for name in pi_only if " " not in name),
    )
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
