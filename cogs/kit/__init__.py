"""What every cog uses."""
