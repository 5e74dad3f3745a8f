"""The older shapes of Danger Agents."""

from bot.store.upgrades.shapes import Body, Past, Shapes


def _spending(prompt: Body, _past: Past) -> None:
    """A choice once held its form, which named each Bond's character. Now it builds one."""
    for choice in prompt["choices"]:
        if choice["call"]["name"] == "danger.spend":
            choice["call"]["name"], choice["questions"] = "danger.ask-spend", []


SHAPES = Shapes(
    held={f"danger-{kind}": {"prompt_id": ""} for kind in ("chain", "mission", "past-mission")},
    converters={"prompt": _spending},
)
