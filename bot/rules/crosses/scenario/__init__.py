"""A ready story in the tables, and handing it out."""
