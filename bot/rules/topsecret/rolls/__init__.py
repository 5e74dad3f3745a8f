"""Rolling the dice: tasks, opposed rolls, burst and blowback, Fortune and tension."""
