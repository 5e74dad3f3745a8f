"""A check that a phrase is absent passes for ever once that phrase has been reworded."""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[1]


def text_of(node):
    if isinstance(node, ast.Constant) and isinstance(node.value, str | bytes):
        return node.value if isinstance(node.value, str) else node.value.decode("latin-1")
    return None


def absences(tree):
    for check in (each for each in ast.walk(tree) if isinstance(each, ast.Assert)):
        for each in ast.walk(check):
            if isinstance(each, ast.Compare) and isinstance(each.ops[0], ast.NotIn):
                yield from [each.left] if text_of(each.left) else []


def orphans(source, product):
    """The phrases that a test expects not to see, though nothing could say them."""
    tree = ast.parse(source)
    absent = list(absences(tree))
    own = "\n".join(text_of(each) or "" for each in ast.walk(tree) if each not in absent)
    return [
        (each.lineno, phrase)
        for each in absent
        if (phrase := text_of(each).strip("[]* ").lower()) not in own.lower()
        and phrase not in product
    ]


def test_an_orphan_is_found():
    source = 'assert "Sent" not in a and "Posted" not in a and "Xyzzy" not in b\nsay("xyzzy")'
    assert orphans(source, "sent to") == [(1, "posted")]


def test_every_phrase_that_must_be_absent_could_be_present():
    """It is in the bot's own wording, or its test file plants it or finds it somewhere else."""
    files = [p for folder in ("bot", "cogs") for p in (ROOT / folder).rglob("*.py")]
    files += [p for p in (ROOT / "tests").rglob("*.py") if not p.name.startswith("test_")]
    trees = (ast.parse(path.read_text("utf-8")) for path in files)
    said = [text_of(node) or "" for tree in trees for node in ast.walk(tree)]
    said += [path.read_text("utf-8") for path in (ROOT / "data").rglob("*.toml")]
    product = "\n".join(said).lower()
    tests = sorted((ROOT / "tests").rglob("test_*.py"))
    found = {str(p.relative_to(ROOT)): orphans(p.read_text("utf-8"), product) for p in tests}
    assert {name: each for name, each in found.items() if each} == {}
