"""Installs what the app needs into .venv, then runs it.

python run.py [ARGS]        the app; --help lists its commands
python run.py test [ARGS]   the tests, with no screen; ARGS go to pytest
python run.py wine [ARGS]   the same tests on a Windows Python under Wine, which it sets up
python run.py setup         only installs, with the developers' tools
python run.py build         the standalone desktop app, built into dist/ and tested
python run.py wheel         the wheel, built into dist/; tests it, and an install from git
"""

# Any Python 3 must be able to parse this file, so that an old one gets as far as the message.
import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(
            "GM Assistant needs Python 3.11 or later, and this is Python "
            + sys.version.split()[0]
            + ".\nInstall a newer one from https://www.python.org/downloads/ and run this file with it."
            + "\n\nДля GM Assistant нужен Python 3.11 или новее. Установите его по ссылке выше."
        )

    from launcher.main import main

    sys.exit(main(sys.argv[1:]))
