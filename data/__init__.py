"""Rule tables and starter content, one TOML file per ruleset."""
