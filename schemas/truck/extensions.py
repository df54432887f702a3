"""The file extensions of truck text. All have the same grammar."""

EXTENSIONS = (".truck", ".car", ".boat", ".airplane", ".train", ".machine", ".trailer", ".load", ".fixed")
