"""Runs Sawbones from this checkout, setting up what it needs in a folder of its own.

python3 run.py demo     or any other Sawbones command
python3 run.py test     the tests; further words go to pytest
python3 run.py lint     ruff, mypy, the import contracts and ESLint
python3 run.py bench    the benchmarks
python3 run.py build    app, windows or site, into dist/
"""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Sawbones needs Python 3.11 or newer. Get it from python.org.")
    from tasks.main import main

    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
