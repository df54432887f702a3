"""The game's releases."""

from rigform.schemas.model.versions import Versions

RELEASES = (
    "0.36", "0.37", "0.38", "0.39", "0.4.0", "0.4.5", "0.4.7", "2020.01", "2021.10", "2022.04", "2022.12", "2026.01",
)  # fmt: skip
OLDEST, LATEST = RELEASES[0], RELEASES[-1]

READER_CHANGES = (
    ("0.4.5", "end", "Optional. Before, it was required, and reading stopped there."),
    ("0.4.5", "title", "The first line that is neither blank nor a comment. Before, always line 1."),
    ("0.4.5", "keywords", "Match in any letter case."),
    ("0.4.5", "fileformatversion", "450 makes node references name-only, which breaks numbered nodes."),
    ("0.4.7", "set_beam_defaults.plastic_coef", "A negative value keeps the previous one."),
    ("2022.12", "comment, description", "Keywords inside them are obeyed, and no block resumes after end_comment."),
    ("2022.12", "sectionconfig, SlopeBrake", "End the open block."),
    ("2022.12", "fileformatversion", "450 has no effect."),
    ("2022.12", "globals, nodes, beams", "The game no longer reports them as missing."),
    ("2022.12", "forset", "Needs a separator after it, so the typo `forsets` is not recognised."),
    ("2026.01", "forset", "Any line that starts with these six letters is recognised."),
    ("2026.01", "set_beam_defaults.plastic_coef", "A negative value resets it to 0."),
)
"""Changes in how the same text is read: release, subject, and the behaviour from that release on."""

VERSIONS = Versions("truck", RELEASES)
is_before = VERSIONS.is_before


def has_reached(release: str, milestone: str | None) -> bool:
    return milestone is not None and not is_before(release, milestone)
