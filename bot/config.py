"""Settings from the environment, or from `.env` in the working folder."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from dotenv import dotenv_values
from platformdirs import user_data_path

_ESCAPED = re.compile("[\a\b\t\n\v\f\r]")


class HostingError(Exception):
    """The bot cannot start. The message is one sentence for whoever hosts it."""


@dataclass(frozen=True)
class Config:
    token: str = field(repr=False)
    database: Path
    games: str = ""
    backups: Path | None = None
    contact: str = ""

    @classmethod
    def load(cls) -> Self:
        try:
            from_file = dotenv_values(".env", encoding="utf-8-sig")
        except (OSError, UnicodeDecodeError) as error:
            raise HostingError("The .env file cannot be read: save it as UTF-8 text.") from error

        def setting(name: str) -> str:
            return (os.environ.get(name) or from_file.get(name) or "").strip().strip("\"'“”‘’")

        def path(name: str) -> Path | None:
            if not os.environ.get(name) and _ESCAPED.search(from_file.get(name) or ""):
                raise HostingError(
                    f"In .env, the double quotation marks around {name} turn its \\n or \\t "
                    "into a line break or a tab: take the quotation marks away."
                )
            return Path(setting(name)).expanduser().resolve() if setting(name) else None

        default = user_data_path("spymaster", appauthor=False) / "spymaster.db"
        return cls(
            setting("DISCORD_TOKEN").removeprefix("Bot ").strip(),
            path("DATABASE_PATH") or default.resolve(),
            setting("SPYMASTER_GAMES"),
            path("BACKUP_PATH"),
            setting("SPYMASTER_CONTACT"),
        )

    def require_token(self) -> str:
        if not self.token:
            raise HostingError(
                "DISCORD_TOKEN is not set: put it in the environment, or in a .env file here."
            )
        if not (self.token.isascii() and self.token.isprintable()):
            raise HostingError("DISCORD_TOKEN holds characters that no token has: copy it again.")
        return self.token
