"""Runs Sawbones on a made-up machine: `python mocked.py SETTINGS [ARGUMENTS]`.

Its network adapters have loopback addresses, and its browser prints the link. With no arguments it
starts as by a double click. The settings are JSON: `adapters` names a file of addresses by adapter,
which a test may rewrite, and `gate` holds other values for the gate's limits.
"""

import json
import sys
import webbrowser
from pathlib import Path

from sawbones.cli import launch, main
from sawbones.web import addresses, gate

settings = json.loads(sys.argv.pop(1))


def adapters():
    named = json.loads(Path(settings["adapters"]).read_text()) if "adapters" in settings else {}
    assert all(address.startswith("127.") for address in named.values())
    return {address: name for name, address in named.items()}


def browse(link):
    sys.stdout.write(f"\nbrowser: {link}\n")
    sys.stdout.flush()


addresses._adapters = adapters
addresses._routed_address = lambda: None
webbrowser.open = browse
vars(gate).update(settings.get("gate", {}))
(main if sys.argv[1:] else launch).main()
