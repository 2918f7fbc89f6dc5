"""The check against the oldest browsers can fail, and passes what has a fallback."""

import json
import subprocess

import pytest

from tasks.environment import ROOT
from tasks.lint import eslint

pytestmark = pytest.mark.lint

CASES = [
    ("js", "AbortSignal.timeout(5);", "AbortSignal.timeout is not in Safari 15.4"),
    ("js", "document.body.showPopover();", "showPopover is not in"),
    ("js", "document.body.popover = 'auto';", "popover is not in"),
    ("js", "document.body.matches(':popover-open');", ":popover-open is not in"),
    ("js", "document.querySelector(`p:has(${name})`);", ":has is not in Chrome 100"),
    ("js", "[1].toSorted();", "toSorted is not in"),
    ("js", "Object.groupBy([], String);", "Object.groupBy is not in"),
    ("js", "requestIdleCallback(alert);", "requestIdleCallback is not in Safari"),
    ("js", "/(?<=a)b/.test('ab');", "Lookbehind is not in Safari"),
    ("js", "/a/v.test('a');", "Invalid regular expression flag"),
    ("js", "crypto.randomUUID();", "missing over plain HTTP"),
    ("js", "navigator.clipboard.writeText('');", "missing over plain HTTP"),
    ("js", "nowhere();", "not defined"),
    ("js", "navigator.clipboard?.writeText('');", None),
    ("js", "if ('requestIdleCallback' in window) requestIdleCallback(alert);", None),
    ("js", "[1].at(-1).toString(structuredClone({}).constructor);", None),
    ("css", "p { color: light-dark(red, blue); }", "light-dark() is not in"),
    ("css", "p { --ink: red; --ink: light-dark(red, blue); }", "light-dark() is not in"),
    ("css", "p:has(b) { color: red; }", ":has is not in Chrome 100"),
    ("css", "p { height: 100dvh; }", "dvh is not in Chrome 100"),
    ("css", "p { top: 0; top: calc(1dvh - var(--a)); }", "dvh is not in Chrome 100"),
    ("css", "p { & b { color: red; } }", "Nesting is not in"),
    ("css", "p { overflow: clip; }", "overflow: clip is not in Safari"),
    ("css", "p { user-select: none; }", "user-select is not in Safari"),
    ("css", "@media (width < 9em) { p { color: red; } }", "A range in a media query"),
    ("css", "@container (min-width: 9em) { p { color: red; } }", "@container is not in"),
    ("css", "p { height: 100vh; height: 100dvh; }", None),
    ("css", "p { -webkit-user-select: none; user-select: none; }", None),
    ("css", "@supports selector(:has(b)) { p:has(b) { color: red; } }", None),
    ("html", "<div {% if a %}popover{% endif %}></div>", "popover is not in"),
    ("html", "<search></search>", "<search> is not in"),
    ("html", "<style>p:has(b) { color: red; }</style>", ":has is not in"),
    ("html", "<script>AbortSignal.timeout(5);</script>", "AbortSignal.timeout is not in"),
    ("html", '<dialog class="popover" {{ inert }}></dialog>', None),
]

LINT_ALL = """
import { ESLint } from "eslint";
const linter = new ESLint();
const lint = ([kind, code]) => linter.lintText(code, { filePath: `src/sawbones/page/a.${kind}` });
const results = await Promise.all(JSON.parse(process.argv[1]).map(lint));
console.log(JSON.stringify(results.map(([{ messages }]) => messages.map((m) => m.message))));
"""


@pytest.fixture(scope="module")
def complaints():
    node = eslint()[0]
    words = [node, "--input-type=module", "--eval", LINT_ALL, json.dumps(CASES)]
    return dict(zip(CASES, json.loads(subprocess.check_output(words, cwd=ROOT)), strict=True))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[1])
def test_what_an_old_browser_lacks_is_reported(complaints, case):
    expected, found = case[2], complaints[case]
    assert expected in " ".join(found) if expected else not found
