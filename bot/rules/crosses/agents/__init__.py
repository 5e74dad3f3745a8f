"""An agent's life: creation, briefing, experience, warnings and death."""
