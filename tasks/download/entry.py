"""What the download runs: with no arguments the table, and with any the command line."""

import os
import sys


def main() -> None:
    _leave_no_trace_on_children()
    _give_streams()
    if sys.argv[1:] == ["--read-workbook"]:
        from sawbones.exchange import workbook

        workbook.main()
    elif sys.argv[1:] or "_SAWBONES_COMPLETE" in os.environ:
        from sawbones.cli import main as command_line

        command_line.main()
    elif sys.platform == "darwin" and "SAWBONES_DETACHED" not in os.environ:
        _detach()
    else:
        from sawbones.cli import launch

        launch.main()


def _leave_no_trace_on_children() -> None:
    """The browser must load the system's libraries, and not those that we carry."""
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original


def _give_streams() -> None:
    """Windows gives none to a program that has no console."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115


def _detach() -> None:
    """macOS starts no second copy of an app that is running, so the app itself ends at once."""
    import subprocess

    detached = os.environ | {"SAWBONES_DETACHED": "1"}
    subprocess.Popen([sys.executable], env=detached, start_new_session=True)


if __name__ == "__main__":
    main()
