"""What players and the GM do on a map, and what each is shown of it."""
