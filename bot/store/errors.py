"""How the store says that it cannot do its job."""


class StoreError(Exception):
    """The message is one sentence for whoever hosts the bot."""


class AlreadyStored(StoreError):
    """A row that must be unique is there already."""
