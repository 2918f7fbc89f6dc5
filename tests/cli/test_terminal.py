import os
import subprocess
import sys

from sawbones.cli.terminal import shell_words
from tests.server import SAWBONES


def test_a_file_gets_every_letter_whatever_the_systems_encoding(cli, tmp_path):
    cli("add Łucja --hp 9")
    cli("hit Łucja 9")
    # Windows has its own code page already. Elsewhere, this is the way to one.
    legacy = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    with (tmp_path / "recap.md").open("wb") as file:
        words, pipe = [*SAWBONES, "recap"], subprocess.PIPE
        subprocess.run(words, env=os.environ | legacy, stdout=file, stderr=pipe, check=True)
    assert "Łucja" in (tmp_path / "recap.md").read_text(encoding="utf-8")


def test_a_suggested_command_can_be_pasted_into_this_systems_shell():
    names = ["Old Tom", "Tom&Jerry", "O'Hara", 'Bran "the Bold"', "a>b"]
    line = shell_words([sys.executable, "-c", "import sys; print(sys.argv[1:])", *names])
    assert subprocess.check_output(line, shell=True, text=True).strip() == str(names)


ON_A_CONSOLE = """
import ctypes, msvcrt, sys
from pathlib import Path
from sawbones.cli.main import main
sys.argv[1:] = ["status"]
try:
    main()
finally:
    screen, count = ctypes.create_unicode_buffer(2000), ctypes.c_ulong()
    handle = ctypes.c_void_p(msvcrt.get_osfhandle(1))
    ctypes.windll.kernel32.ReadConsoleOutputCharacterW(handle, screen, 2000, 0, ctypes.byref(count))
    Path("screen.txt").write_text(screen.value, encoding="utf-8")
"""

if sys.platform == "win32":

    def test_the_classic_console_shows_no_colour_codes(cli, tmp_path):
        cli("add Łucja --hp 9")
        cli("hit Łucja 5")
        words = [sys.executable, "-c", ON_A_CONSOLE]
        subprocess.run(words, creationflags=subprocess.CREATE_NO_WINDOW, check=True)
        screen = (tmp_path / "screen.txt").read_text(encoding="utf-8")
        assert "Łucja" in screen and "Staggered" in screen
        assert "[0m" not in screen
