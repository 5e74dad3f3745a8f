"""What an agent knows: conversations, clues, missions and notes, with a search and a board."""
