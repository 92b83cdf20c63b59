"""Every small strategy for two-armed foraging, and how they are related.

The public names are listed in ``__init__.pyi``. Each is imported on first use, so a query never
pays for numba or matplotlib.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
