import argparse

from companion.cli.common import add_json, print_json
from companion.health.checks import run_checks
from companion.storage.settings import salvage
from companion.words import LANGUAGES, _, set_language


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lang", choices=LANGUAGES, help="the language of the report (default: the app's)")
    add_json(parser)


def run(arguments: argparse.Namespace) -> int:
    settings = salvage()[0]
    set_language(arguments.lang or settings.language)
    checks = run_checks(settings)
    width = max(len(_(check.check)) for check in checks)
    for check in checks:
        if arguments.json:
            print_json(check)
            continue
        verdict = _("OK") if check.ok else _("FAILED")
        print(f"{verdict:6}  {_(check.check):{width}}  {check.detail}")
        if check.fix:
            print(f"{'':6}  {'':{width}}  {check.fix}")
    return 0 if all(check.ok for check in checks) else 1
