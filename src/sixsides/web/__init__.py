"""The web server: pages, and the JSON API behind them. It keeps no game."""
