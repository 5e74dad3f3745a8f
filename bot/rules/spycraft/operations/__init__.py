"""Ready missions, on the shared runner: their approaches, and the bot as their GM."""
