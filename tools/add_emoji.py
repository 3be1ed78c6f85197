"""Copy Noto pictures out of the npm package `@iconify-json/noto`.

npm pack @iconify-json/noto && tar xzf iconify-json-noto-*.tgz
python tools/add_emoji.py package/icons.json teapot game-die [--to FOLDER]
"""

import argparse
import json
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("icons", type=Path, help="the package's icons.json")
    parser.add_argument("names", nargs="+")
    parser.add_argument("--to", type=Path, default=Path(__file__).parent.parent / "companion/art/emoji")
    arguments = parser.parse_args()
    package = json.loads(arguments.icons.read_text(encoding="utf-8"))
    if unknown := [name for name in arguments.names if name not in package["icons"]]:
        parser.error(f"no such picture: {', '.join(unknown)}")
    arguments.to.mkdir(parents=True, exist_ok=True)
    for name in arguments.names:
        icon = package["icons"][name]
        width, height = (icon.get(side, package[side]) for side in ("width", "height"))
        (arguments.to / f"{name}.svg").write_text(
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'viewBox="0 0 {width} {height}">{icon["body"]}</svg>\n',
            encoding="utf-8",
        )


if __name__ == "__main__":
    main()
