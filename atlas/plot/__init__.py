"""The papers' figures, with matplotlib.

Each function draws on ``ax``, or on a new figure that suits it, and returns the axes. `save`
writes them to a file. The names are listed in ``__init__.pyi``, and imported on first use.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
