"""NumPy's `.npz` archives, which hold weights, checkpoints and self-play data."""

import lzma
import tokenize
import zipfile
import zlib

DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    # One changed bit can claim a password or another kind of compression.
    RuntimeError,
    # An array's header is parsed and believed before its checksum is reached.
    tokenize.TokenError,
    SyntaxError,
    MemoryError,
    # It opens, but holds something else.
    KeyError,
    TypeError,
    ValueError,
    AttributeError,
)
"""All that reading a damaged one can raise, beside `OSError`."""
