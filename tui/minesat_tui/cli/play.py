"""Play yourself, with the agent as coach. Each game is saved as you go.

minesat play --level beginner
minesat play --difficulty hard --skip-trivial
minesat play --fair
minesat play --resume
minesat play saved-game.json
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from minesat import BadInput
from minesat.coach import games_folder, last_unfinished, saved_game_files
from minesat.formats import read_board
from minesat_tui.cli import games
from minesat_tui.cli import options as shared


def configure(parser: ArgumentParser) -> None:
    shared.add_file(parser, "file", nargs="?", help="a saved game to carry on, or a layout")
    parser.add_argument("--resume", action="store_true", help="carry on your last unfinished game")
    parser.add_argument(
        "--skip-trivial", action="store_true", help="the game makes every move that one clue gives"
    )
    games.add_game_options(parser)


def run(options: Namespace) -> int:
    if options.resume and options.file:
        raise BadInput("--resume stands in for FILE, so give only one of them")
    name = _last_unfinished() if options.resume else options.file
    if name is None:
        return games.open_screen("play", games.subject_of(options), options)
    shared.refuse_with(options, "a saved game", "layout", "example")
    board = read_board(shared.source_named(name), shared.reading_of(options, "layout"))
    if board.actions:
        shared.refuse_with(options, "a saved game", "first")
    setup, path = games.setup_from(board, name, options, moves=True), Path(name).resolve()
    # Only our own copy of a game under way is written to. Any other file stays as it is.
    ours = path.parent == games_folder().resolve()
    return games.open_screen("play", setup, options, file=path if ours else None)


def _last_unfinished() -> str:
    if path := last_unfinished(saved_game_files()):
        return str(path)
    raise BadInput(f"there is no unfinished game in {games_folder()}")
