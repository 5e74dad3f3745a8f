"""What every ruleset stands on: state, notices, prompts, timers, the roster and mail."""
