"""Zip files. Families register their own names for them."""

from rigform.converters.core.registry import Package, Registry
from rigform.schemas.core.lazy import lazy

ZIP = Package(
    "zip",
    (".zip",),
    (b"PK\3\4", b"PK\5\6"),
    lazy("rigform.converters.packages.zip_package:rewrite"),
    list_files=lazy("rigform.converters.packages.zip_package:list_files"),
)


def register(registry: Registry) -> None:
    registry.add_package(ZIP)
