"""Commands and events: they parse, call the rules and reply."""

import bot  # noqa: F401  # it keeps old import paths working
