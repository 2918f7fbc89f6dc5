"""The manual's examples are run as they stand, page by page."""

import doctest
import json
import re
from pathlib import Path

import click
import pytest

from sawbones import limits
from sawbones.cli.main import sawbones
from sawbones.model.fields import fields_of
from sawbones.model.ruleset import Ruleset
from sawbones.rulesets.loading import SHAPES, house_rules
from sawbones.web import api
from tests.server import Server

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def blocks(page):
    """Each fenced block's language, the file that it should be saved as, and its body."""
    return re.findall(r"(?ms)^```(\w*) ?(\S*)\n(.*?)^```$", text(page))


def pages_with(language):
    return [page for page in PAGES if any(found == language for found, _, _ in blocks(page))]


@pytest.mark.parametrize("page", pages_with("console"), ids=lambda page: page.name)
def test_terminal_examples_print_what_they_show(cli, page):
    for language, file, body in blocks(page):
        if file:
            Path(file).write_text(body, encoding="utf-8")
        if language == "toml":
            house_rules(body)
        for step in re.split(r"(?m)^\$ sawbones ", body)[1:] if language == "console" else ():
            line, _, shown = step.partition("\n")
            assert cli(line).strip() == shown.strip(), line


@pytest.mark.parametrize("page", pages_with("pycon"), ids=lambda page: page.name)
def test_python_examples_give_what_they_show(cli, page):
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert results.attempted and not results.failed


def test_http_examples_are_accepted():
    requests = [body for language, _, body in blocks("http.md") if language == "http"]
    assert requests
    with Server(None, command="demo") as demo:
        for request in requests:
            method, path, *body = request.split(maxsplit=2)
            answer = demo.post(path, **json.loads(*body)) if method == "POST" else demo.get(path)
            assert answer.status_code == 200, request


def test_every_command_and_option_is_documented():
    manual, context = text("commands.md"), click.Context(sawbones)
    for name in sawbones.list_commands(context):
        assert re.search(rf"\| `{name}[ `]", manual), name
        options = [p.opts[0] for p in sawbones.get_command(context, name).params]
        unmentioned = {option for option in options if option[0] == "-" and option not in manual}
        assert unmentioned <= {"--dex", "--int", "--perc", "--will", "--choice"}, name


def test_every_route_shape_field_and_limit_is_documented(table):
    for operation in api.OPERATIONS:
        assert f"`{operation.method} {operation.path}`" in text("http.md")
    for shape, row in SHAPES.items():
        for word in {shape, *row.__struct_fields__} - {"key"}:
            assert f"`{word}`" in text("house-rules.md")
    for field in (each.key for each in fields_of(table.add("Bran", 9).party.characters[0])):
        assert f"`{field}`" in text("commands.md") or len(field) < 5 or "drained" in field
    stated = re.findall(r"\d[\d,]*\d", text("files.md").partition("## Limits")[2])
    assert {f"{v:,}" for name, v in vars(limits).items() if name.isupper()} <= set(stated)


def test_the_rulings_name_real_house_rules():
    named = re.findall(r"\(`(\w+)`\)", text("rulings.md"))
    assert named and set(named) <= set(Ruleset.__struct_fields__)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]*)#?([^)"]*)', text(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", text(target))
            slugs = [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
            assert anchor in slugs, anchor
