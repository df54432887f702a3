"""What `validate` says of a document's paths, links and materials."""

from rigform.converters.core.scope import Scope
from rigform.converters.league.paths.links import dead_links
from rigform.converters.league.paths.materials import material_findings
from rigform.converters.league.paths.moved import MovedPaths
from rigform.schemas.core.findings import Finding
from rigform.schemas.league.catalogue.timeline import Version
from rigform.schemas.league.document.structure import Checked


def reference_findings(scope: Scope, checked: Checked, version: Version) -> list[Finding]:
    paths = MovedPaths(checked, scope, version)
    return [*paths.check(), *material_findings(checked, version.patch), *dead_links(checked, scope, paths.around)]
