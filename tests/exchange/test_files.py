import pytest
from hypothesis import given
from hypothesis import strategies as st

from sawbones.errors import BadInput
from sawbones.exchange.files import read, write
from sawbones.exchange.text import as_text, decoded


@given(st.text("abG éÉøБр明→★⚔😀", min_size=1), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_a_short_unicode_file_is_never_garbled(name, encoding):
    text = f"Name,HP\n{name},12\n"
    assert as_text(text.encode(encoding)) == text


@pytest.mark.parametrize("name", ["Éowyn", "Zoë", "Bjørn", "Þór", "Süß", "O\u2019Neil", "Šárka"])
def test_a_short_windows_file_keeps_its_accents(name):
    text = f"Name;HP\r\n{name};1\r\n"
    assert as_text(text.encode("cp1252")) == text


def test_another_encoding_can_be_named():
    assert decoded("Бран".encode("cp1251"), "cp1251").text == "Бран"
    with pytest.raises(BadInput, match="not text in 'klingon'"):
        decoded(b"Bran", "klingon")


def test_a_file_is_read_up_to_its_limit(tmp_path):
    (file := tmp_path / "party.csv").write_bytes(b"12345")
    assert read(file, 5) == b"12345"
    with pytest.raises(BadInput, match="over the limit of 4 bytes"):
        read(file, 4)


@pytest.mark.parametrize("name", [".", "missing.csv", "x" * 300])
def test_what_cannot_be_read_is_named(tmp_path, name):
    with pytest.raises(BadInput, match="cannot be read"):
        read(tmp_path / name, 10**6)


@pytest.mark.parametrize("name", ["folder", "missing/backup.json", "x" * 300])
def test_a_failed_write_leaves_nothing_behind(tmp_path, name):
    (tmp_path / "folder").mkdir()
    with pytest.raises(BadInput, match="cannot be written"):
        write(tmp_path / name, b"new")
    assert [path.name for path in tmp_path.iterdir()] == ["folder"]
