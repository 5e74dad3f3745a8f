"""Mail, cells and speech in a room, and what to do when they cannot get through."""
