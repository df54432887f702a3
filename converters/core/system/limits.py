"""What rigform refuses to read. Each limit is far above real use, and listed in docs/reference/documents.md."""

MAX_FILE_BYTES = 512 * 2**20
MAX_TRUCK_LINES = 1_000_000
MAX_DEPTH = 310
"""Lists and objects inside each other. League's 100 levels of objects take three of these each in a map."""
MAX_KEY_LENGTH = 160
"""Escaped, such a key still fits the 1024 characters that YAML allows on one line."""
MAX_ALIASED_VALUES = 1_000_000
"""How many values the aliases of one YAML file may expand to."""
TEXT_PER_ALIASED_VALUE = 32
MAX_COMPRESSION_RATIO = 100
SURELY_HARMLESS_BYTES = 32 * 2**20
"""Up to this size, a package may be compressed by any ratio."""
SURELY_HARMLESS_DOCUMENT_BYTES = 4 * 2**20
"""The same for the members that are read as documents, which take far more memory than their bytes."""
