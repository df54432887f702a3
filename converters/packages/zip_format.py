"""Zip files, for which each family registers its own names."""

from collections.abc import Callable
from typing import Any

from rigform.converters.core.package_format import PackageFormat
from rigform.schemas.core.lazy import lazy


def zip_format(extensions: tuple[str, ...], build: Callable[..., Any], packed_form: str, **more: Any) -> PackageFormat:
    """A format whose container is a zip."""
    rewrite, list_files = (
        lazy(f"rigform.converters.packages.zip_package:{name}") for name in ("rewrite", "list_files")
    )
    return PackageFormat("zip", extensions, (b"PK\3\4", b"PK\5\6"), rewrite, list_files, build, packed_form, **more)
