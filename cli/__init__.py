"""The command line: arguments and printing, one module a command. Nothing here is a public Python name."""

__all__: list[str] = []
