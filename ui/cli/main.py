"""The `gm-assistant` command. Each subcommand's module is imported only when it runs."""

import argparse
import io
import os
import sys
from collections.abc import Collection, Sequence
from importlib import import_module
from pathlib import Path

from gm_assistant import __version__
from gm_assistant.services.storage.preferences import Preferences
from gm_assistant.text.catalog import LANGUAGES, set_language, tr

UNUSABLE = 2
_OPEN = "ui.cli.window:open_window"


def _host_and_port(text: str) -> tuple[str, int]:
    host, colon, port = text.rpartition(":")
    if not (colon and port.isascii() and port.isdigit() and len(port) <= 5 and int(port) <= 65535):
        raise argparse.ArgumentTypeError(tr("seat_door.not_host_and_port", text=text))
    return host.removeprefix("[").removesuffix("]"), int(port)


def _parser() -> tuple[argparse.ArgumentParser, Collection[str]]:
    """With the names of its commands."""
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("-h", "--help", action="help", help=tr("cli.help"))
    shared.add_argument("--language", choices=LANGUAGES, default=argparse.SUPPRESS, help=tr("cli.language"))
    parser = argparse.ArgumentParser(
        "gm-assistant", description=tr("cli.about"), parents=[shared], add_help=False
    )
    parser.add_argument(
        "--version", action="version", version=f"gm-assistant {__version__}", help=tr("cli.version")
    )
    parser.set_defaults(run=_OPEN, campaign=None)
    commands = parser.add_subparsers(metavar="COMMAND")

    def command(name: str, run: str, *, json: bool = True) -> argparse.ArgumentParser:
        about = tr(f"cli.{name}")
        added = commands.add_parser(name, help=about, description=about, parents=[shared], add_help=False)
        added.set_defaults(run=run)
        if json:
            added.add_argument("--json", action="store_true", help=tr("cli.json"))
        return added

    opening = command("open", _OPEN, json=False)
    opening.add_argument("campaign", metavar="DB", type=Path, nargs="?", help=tr("cli.campaign_file"))
    opening.add_argument("--phones", metavar="HOST:PORT", type=_host_and_port, help=tr("seat_door.option"))

    play = command("play", "ui.cli.fights:play")
    play.add_argument("file", metavar="FILE", type=Path, help=tr("cli.scenario_file"))
    play.add_argument("--campaign", metavar="DB", type=Path, help=tr("cli.store_in"))

    demo = command("demo", "ui.cli.fights:demo")
    demo.add_argument("system", nargs="?", default="irn", help=tr("cli.system"))

    show = command("show", "ui.cli.fights:show")
    show.add_argument("campaign", metavar="DB", type=Path, help=tr("cli.campaign_file"))

    importing = command("import", "ui.cli.rosters:import_roster")
    importing.add_argument("file", metavar="FILE", type=Path, help=tr("cli.roster_file"))
    importing.add_argument("--campaign", metavar="DB", type=Path, help=tr("cli.import_into"))
    existing = ("update", "skip", "add")
    importing.add_argument("--existing", choices=existing, default="skip", help=tr("cli.existing"))
    importing.add_argument("--encoding", help=tr("cli.encoding"))
    importing.add_argument("--system", help=tr("cli.import_system"))

    exporting = command("export", "ui.cli.rosters:export_roster", json=False)
    exporting.add_argument("campaign", metavar="DB", type=Path, help=tr("cli.campaign_file"))
    exporting.add_argument("out", metavar="OUT", type=Path, help=tr("cli.out_file"))
    exporting.add_argument("--players", action="store_true", help=tr("cli.players"))
    exporting.add_argument("--now", action="store_true", help=tr("cli.now"))

    search = command("search", "ui.cli.search:search")
    search.add_argument("campaign", metavar="DB", type=Path, help=tr("cli.campaign_file"))
    search.add_argument("text", metavar="TEXT", nargs="+", help=tr("cli.search_text"))

    odds = command("odds", "ui.cli.forecasts:odds")
    odds.add_argument("file", metavar="FILE", type=Path, help=tr("cli.scenario_file"))

    simulate = command("simulate", "ui.cli.forecasts:simulate")
    simulate.add_argument("file", metavar="FILE", type=Path, help=tr("cli.scenario_file"))
    simulate.add_argument("--fights", metavar="N", type=int, default=2000, help=tr("cli.fights"))
    simulate.add_argument("--seed", metavar="S", type=int, help=tr("cli.seed"))
    simulate.add_argument("--cores", metavar="N", type=int, help=tr("cli.cores"))

    measure = command("measure", "ui.cli.measure:measure")
    measure.add_argument("file", metavar="FILE", type=Path, help=tr("cli.scenario_file"))

    roll = command("roll", "ui.cli.roll:roll")
    roll.add_argument("formula", metavar="FORMULA", help=tr("cli.roll_formula"))
    roll.add_argument("--set", metavar="NAME=N", action="append", default=[], help=tr("cli.roll_set"))
    roll.add_argument("--seed", metavar="S", type=int, help=tr("cli.roll_seed"))
    roll.add_argument("--times", metavar="N", type=int, default=1, help=tr("cli.roll_times"))
    roll.add_argument("--odds", action="store_true", help=tr("cli.roll_odds"))

    command("check", "ui.cli.self_check:check", json=False)
    return parser, commands.choices


def _is_file(word: str) -> bool:
    """Anything else is a mistyped command, which gets the list of commands."""
    return not word.startswith("-") and (os.path.isfile(word) or word != Path(word).stem)


def _arguments(words: list[str]) -> argparse.Namespace:
    """Also sets the language."""
    if words[:1] in ([], ["open"]) and len(words) <= 2 and not any(word.startswith("-") for word in words):
        # The usual start, which need not wait for every command's parser and help.
        set_language(Preferences().language())
        return argparse.Namespace(run=_OPEN, campaign=Path(words[1]) if words[1:] else None)
    early = argparse.ArgumentParser("gm-assistant", add_help=False)
    early.add_argument("--language", choices=LANGUAGES)
    known, rest = early.parse_known_args(words)
    set_language(known.language or Preferences().language())
    parser, commands = _parser()
    if rest and rest[0] not in commands and _is_file(rest[0]):
        words = ["open", *words]  # "Open with" passes the bare path
    return parser.parse_args(words)


def _complaint(error: Exception, file: Path | None) -> str | None:
    """None for an error that is no fault of the user's or the system's."""
    from gm_assistant.formats.files import BadFile
    from gm_assistant.rules.core.events import Refused
    from gm_assistant.services.storage.failures import StorageError, failure_text
    from gm_assistant.text.sentences import reasons_text

    if isinstance(error, BadFile):
        return "\n".join(f"{file}: {line}" if file else line for line in str(error).splitlines())
    if isinstance(error, StorageError):
        return failure_text(error)
    if isinstance(error, Refused):
        return reasons_text(error.reasons)
    if isinstance(error, OSError):
        # Such as output sent to a full disk.
        return tr("cli.system_error", cause=str(error))
    return None


def main(words: Sequence[str] | None = None) -> int:
    if getattr(sys, "frozen", False):
        from multiprocessing import freeze_support

        # In the desktop build, each of the simulator's workers starts as this same program.
        freeze_support()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = _arguments(list(sys.argv[1:] if words is None else words))
    module, function = arguments.run.split(":")
    try:
        return int(getattr(import_module(module), function)(arguments))
    except BrokenPipeError:
        # The reader has gone, as after `| head`; Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        message = _complaint(error, getattr(arguments, "file", None))
        if message is None:
            raise
    print(message, file=sys.stderr)
    return UNUSABLE
