"""Every secret, with each ruleset that has it."""

from importlib import import_module
from pathlib import Path

from bot.rules.registry import RULESETS
from tests.leaks.botrun import MODES
from tests.leaks.secret import SECRETS

for path in sorted(Path(__file__).parent.glob("secrets_of_*.py")):
    import_module(f"tests.leaks.{path.stem}")

CASES = [
    (ruleset, secret) for secret in SECRETS for ruleset in secret.rulesets if ruleset in RULESETS
]
WITHOUT_GM = [
    (ruleset, secret, mode)
    for ruleset, secret in CASES
    for mode in secret.without_gm
    if (ruleset, mode) in MODES
]
