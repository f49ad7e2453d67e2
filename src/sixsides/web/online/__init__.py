"""Online play: its API, its WebSocket, and the lobby's and the players' pages."""
