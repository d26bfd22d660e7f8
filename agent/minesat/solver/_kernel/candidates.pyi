from minesat.solver._kernel.tosses import Tosses

Listed = list[tuple[int, float]]

def candidates(tosses: Tosses, margin: float, most_interior: int) -> tuple[Listed, Listed]: ...
