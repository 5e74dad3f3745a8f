"""The one way out: rendering notices and delivering stored letters."""
