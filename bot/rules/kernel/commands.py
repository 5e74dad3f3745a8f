"""A slash command as a button, for `/play`. Its form is made from the command's own options."""

from bot.rules.kernel.calls import declare
from bot.rules.kernel.notices import Button, Style

RUN = declare("do")  # a cog answers it, since rules know no commands
TYPED = "~"


def command(
    label: str, name: str, *asked: str, style: Style = "secondary", **fixed: object
) -> Button:
    """`asked` names up to five options. With none, the command runs at once.

    An option with suggestions becomes a menu of them. Write `~name` where any text will do.
    """
    options = [*asked, *(f"{key}={value}" for key, value in fixed.items())]
    return Button(label, RUN.of(name, ",".join(options)), style)
