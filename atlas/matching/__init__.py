"""Matching a subject's choices to programs.

Names are imported on first use, so that reading a stored `Match` does not load numba.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
