from minesat.game import Game, Setup


def dealt(rules, seed, first=None):
    return Game.of(Setup(rules, seed, first))


def game_on(layout):
    return Game.of(Setup.of_layout(layout))
