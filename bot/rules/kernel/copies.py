"""`dataclasses.replace` at a tenth of its cost, for frozen values that check nothing."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:  # so that the names of the fields are checked
    from dataclasses import replace
else:

    def replace(value, /, **changes):  # noqa: ANN001, ANN003, ANN201
        copy = object.__new__(type(value))
        copy.__dict__.update(value.__dict__, **changes)
        return copy


__all__ = ["replace"]
