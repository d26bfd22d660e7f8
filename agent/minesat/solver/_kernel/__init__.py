"""The compiled hot loops. Each module's .pxd says what it offers, and its cimports what it needs.

Each stage returns an object that the next one takes, and that owns its memory:

    Grid -> count_exactly -> Count -> Tosses -> candidates, Lookahead
                                   -> safest, Worth, search_board, search_region, play_out, Ways

A Count stays true to the position that was counted, whatever its Grid is told afterwards. A Grid
and all that is made from it must be used by one thread at a time.

To Python a cell is its index, row * width + column, and a batch of cells is bytes of native ints.
"""
