"""SPYMASTER_LONG=1 turns the walks and the fuzz tests into their long versions."""

import os

LONG = bool(os.environ.get("SPYMASTER_LONG"))
