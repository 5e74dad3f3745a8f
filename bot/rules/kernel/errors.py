"""How a rule says no."""


class Refusal(Exception):
    """The action changes nothing. The message tells the person why, and what to do instead."""
