"""Screenshots. Every module here needs Pillow or NumPy, so none is imported until one is met.

reader.py calls the steps. search.py finds each board's lattice of cells, classifying.py says what
each cell shows, edges.py which edges are cut, and totals.py how many mines there are. checking.py
then has the solver check the result.
"""
