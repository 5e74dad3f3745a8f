"""What stands between an assassin and a target: bodyguards, duty, cooldowns and rooms."""
