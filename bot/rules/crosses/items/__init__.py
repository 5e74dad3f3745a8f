"""Cash and items: buying, using, giving and trading."""
