"""Screenshots. Every module here needs Pillow or NumPy, so none is imported until one is met.

reader.py calls the steps. search.py finds each board's lattice of cells, labels.py and
background.py leave out the lines that are no cells, and classifying.py gives each tile's chance of
being each thing. The solver then weighs that evidence: edges.py for where the board is cut,
cells.py for what each cell shows, and totals.py for the number of mines. Each gives the likeliest
reading, and what is still in doubt. losses.py is for games that are over.
"""
