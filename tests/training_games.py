from sixsides.engine.network import load_network
from sixsides.training.samples import join
from sixsides.training.selfplay import Table


def self_play(width, height, games, rng, evaluator=None):
    table, finished = Table((width, height), 8, 1, rng), []
    while len(finished) < games:
        finished += table.step(evaluator or load_network())[1]
    return join([part for game in finished for part in game])
