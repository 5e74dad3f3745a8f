"""Knowing a person again after their Discord ID has been erased."""

import hmac


def sealed(user_id: int, key: str) -> str:
    """A keyed hash. It tells nothing but whether a given account is that one."""
    return f"{key}:{hmac.digest(key.encode(), str(user_id).encode(), 'sha256').hex()[:32]}"


def is_of(seal: str, user_id: int | None) -> bool:
    return bool(seal and user_id and seal == sealed(user_id, seal.partition(":")[0]))
