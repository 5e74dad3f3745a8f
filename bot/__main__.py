"""`python -m bot`, the same as `spymaster`."""

import sys

from bot.cli import main

sys.exit(main())
