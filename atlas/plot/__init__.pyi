from .canvas import save as save
from .sweeps import sweep as sweep
