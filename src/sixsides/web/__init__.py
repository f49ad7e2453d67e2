"""The web server: pages, and the JSON API behind them. It keeps no game.

NumPy and the engines are slow to load, and pages do without them. So jobs import them as they run.
"""
