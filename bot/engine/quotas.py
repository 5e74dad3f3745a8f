"""How much of people's files is stored, so that nobody can fill the host's disk."""

from collections.abc import Iterable

from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import File
from bot.store import statements
from bot.store.database import Database

MIB = 2**20
FOR_A_PLAYER = 100 * MIB  # in one campaign
FOR_A_CAMPAIGN = 1024 * MIB


async def check(database: Database, campaign_id: str, game: Game) -> None:
    if not (size := _size(game.kept_files)):
        return
    ((used,),) = await database.read(statements.FILE_BYTES, campaign_id=campaign_id)
    _check(used + size, FOR_A_CAMPAIGN, "A campaign")
    if game.cause.user_id and not game.is_gm:
        theirs = {"campaign_id": campaign_id, "user_id": game.cause.user_id}
        ((used,),) = await database.read(statements.FILE_BYTES_OF_USER, **theirs)
        _check(used + size, FOR_A_PLAYER, "A player")


async def check_held(database: Database, user_id: int, files: Iterable[File]) -> None:
    """For a DM that waits until its writer says which campaign it is for."""
    ((used,),) = await database.read(statements.HELD_BYTES_OF_USER, user_id=user_id)
    _check(used + _size(files), FOR_A_PLAYER, "A player")


def _size(files: Iterable[File]) -> int:
    return sum(len(file.data or b"") for file in files)


def _check(size: int, quota: int, whose: str) -> None:
    if size > quota:
        raise Refusal(
            f"{whose} can store {quota // MIB:,} MiB of files, and this would be more, so nothing "
            "was sent. Send a link instead."
        )
