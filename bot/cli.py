"""The `spymaster` command."""

import gc
from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> int:
    # Code is never garbage, and searching it for some took a fifth of the start.
    gc.disable()
    from bot import subcommands

    gc.freeze()
    gc.enable()
    return subcommands.run(arguments)
