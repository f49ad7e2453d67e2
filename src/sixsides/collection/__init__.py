"""Many games in the store: adding and finding them, the opening explorer, reports and decks."""
