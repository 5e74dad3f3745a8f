"""Release 1's names in Danger Agents that play no longer uses."""

from bot.rules.danger.tables import DangerSettings
from bot.rules.kernel.reading import span

TIME_TO_WRITE = span(DangerSettings().writing_time)
