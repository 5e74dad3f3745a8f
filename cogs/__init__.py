"""Commands and events: they parse, call the rules and reply."""
