"""The older shapes of Danger Agents."""

from bot.store.upgrades.shapes import Body, Past, Shapes, _prompt


def _spending(prompt: Body, past: Past) -> None:
    """A choice once held its form, which named each Bond's character. Now it builds one."""
    _prompt(prompt, past)
    for choice in prompt["choices"]:
        if choice["call"]["name"] == "danger.spend":
            choice["call"]["name"], choice["questions"] = "danger.ask-spend", []


SHAPES = Shapes(
    held={f"danger-{kind}": {"prompt_id": ""} for kind in ("chain", "mission", "past-mission")},
    converters={"prompt": _spending},
)
