"""Nearest neighbors and regression on `datascience` Tables. Use it as `import labtools as lt`."""

import lazy_loader

# The public names are listed in __init__.pyi, and each loads when it is first used, so that the
# command line starts without waiting for datascience.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
