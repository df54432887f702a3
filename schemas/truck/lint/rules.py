"""Every rule of the truck lint: its code, severity, subject and fix."""

from typing import NamedTuple

from rigform.schemas.core.findings import Severity


class Rule(NamedTuple):
    severity: Severity
    subject: str
    fix: str


def _error(subject: str, fix: str) -> Rule:
    return Rule("error", subject, fix)


def _warning(subject: str, fix: str) -> Rule:
    return Rule("warning", subject, fix)


def _note(subject: str, fix: str) -> Rule:
    return Rule("note", subject, fix)


_OWN_LINE = "Move the comment to a line of its own."

# fmt: off
GROUPS: dict[str, dict[str, Rule]] = {
    "The file": {
        "no-nodes": _error("The truck has no nodes.", "Add a nodes block."),
        "missing-block": _warning("There is no `globals` or no `beams`.", "Add the block."),
        "title-is-keyword": _warning("The first line is a keyword, which the game takes for the title.",
                                     "Put the vehicle's name on the first line."),
        "wrong-encoding": _warning("The file has a byte order mark, or is not UTF-8.",
                                   "Save it as UTF-8 without a byte order mark."),
        "carriage-return": _warning("A carriage return stands inside a line, and does not end it.",
                                    "Save the file with LF or CRLF line endings."),
        "line-too-long": _error("A line has over 1999 bytes, and the game reads the rest as a new line.",
                                "Split the line. A forset can be repeated."),
        "too-many-tokens": _error("A line has over 100 tokens.", "Split it into several rows."),
        "no-guid": _note("There is no `guid` in the root module, so no skin can find the vehicle.", "Add a guid line."),
        "format-version-450": _warning("With `fileformatversion 450`, releases 0.4.5 to 2022.04 cannot find numbered nodes.",
                                       "Write 3."),
        "release-dependent": _warning("Releases differ in what they make of a line.",
                                      "Say it in a way that all releases read alike; `rigform migrate` can."),
        "unwritable": _error("A JSON, YAML or msgpack entry has no truck text that reads back the same.", "Change the entry."),
    },
    "Blocks and sections": {
        "unknown-header": _warning("A line looks like a keyword and is not one, so it and the rows under it feed the "
                                   "block before. It is an error if one of those lines is.",
                                   "Correct the keyword, and put nothing else on a block's header line."),
        "outside-block": _warning("Rows stand outside any block.", "Put their block's header above them, or make them comments."),
        "keyword-in-prose": _warning("A keyword stands inside a `description` or `comment`.",
                                     "Close the block before it, or reword the line."),
        "after-end": _warning("Something follows `end`, which no longer stops the game.",
                              "Move it above end, or make it a comment."),
        "retired-keyword": _note("A keyword has no effect in this release.", "Delete it; `rigform migrate` does."),
        "rows-under-retired-header": _warning("Rows under a retired header feed the block before it.",
                                              "Delete them, or run `rigform migrate --from-version 2022.04`."),
        "no-target": _error("A line has no prop, flexbody or submesh to apply to.", "Move it below the one that it is for."),
        "empty-camerarail": _warning("A `camerarail` has no nodes.", "Give it nodes, or delete it."),
        "needless-section-line": _warning("`end_section` stands outside a section, or a section reopens itself.", "Delete the line."),
        "unclosed-section": _warning("A section has no `end_section`, so it takes in what follows.", "Add end_section."),
        "shared-section": _warning("A section has several names, and the game uses the first.",
                                   "Repeat the section for each name; `rigform migrate --from-version 0.4.0` does."),
        "default-configuration": _warning("The first `sectionconfig` is not the configuration that the game picks.",
                                          "Rename the sections so that the default sorts first."),
    },
    "Tokens": {
        "too-few-arguments": _error("A line has too few arguments.", "Add the missing ones."),
        "bad-integer": _error("A whole number has no digits, or far too many.", "Write a whole number."),
        "integer-suffix": _warning("A whole number has something after its digits.", "Write the digits alone."),
        "wrapped-integer": _note("A whole number does not fit 32 bits.", "Write the number that the game reads."),
        "bad-number": _warning("A number has no digits, or something after them.",
                               "Write a number with a decimal point. If this is part of a name, join the words with _."),
        "non-finite": _error("A number is infinite or NaN.", "Write a finite number."),
        "comment-as-argument": _warning("A trailing comment lands in an argument. The game has no trailing comments.", _OWN_LINE),
        "empty-field": _warning("Two commas have nothing between them, so the later values move up.", "Write the missing value."),
        "decimal-comma": _warning("A line is sound only if its commas are decimal points.", "Write the numbers with points."),
        "ignored-text": _note("The game does not read part of a line.", "Delete it, or make it a comment line."),
        "unknown-option": _warning("An option letter is unknown.", "Correct or delete the letter."),
        "unknown-word": _warning("A word of a hook, animation, mode or constraint is unknown.", "Correct or delete the word."),
        "value-replaced": _warning("The game puts another value in place of one that it does not know.", "Write a known value."),
        "bad-code": _error("A code for braking, propulsion, a camera's role or a data type is unknown.", "Write a known code."),
        "bad-material-type": _error("A managed material's type is unknown.",
                                    "Write mesh_standard, mesh_transparent, flexmesh_standard or flexmesh_transparent."),
        "weight-without-load": _warning("A node has a weight, but not option `l`.", "Add l to this row's options."),
        "conflicting-options": _warning("A command has more than one of `c`, `p` and `o`.", "Keep one of them."),
        "no-forward-gear": _error("An `engine` has no forward gear.", "Add one after the neutral ratio."),
        "bad-axle": _error("A row of `axles` or `interaxles` is malformed.", "Write it like w1(4 5), w2(6 7), d(ol)."),
        "bad-torque-point": _error("A row of `torquecurve` has three or more pieces.", "Write a name, or rpm and fraction."),
        "no-vertex-list": _error("A `forvert` has no `verts:`.", "Add verts: in lower case, and the vertices."),
        "aborts-loading": _error("A lone `c` in `slidenodes` stops the whole file from loading.", "Write ca, cs, cf or cn."),
        "undefined-behaviour": _error("The game reads or writes invalid memory for this.", "Give the value that the message names."),
    },
    "Nodes and references": {
        "node-out-of-sequence": _error("A node's id is not the next number.",
                                       "Number the nodes from 0 without gaps or repeats, counting those of wheels and cinecams."),
        "duplicate-node-name": _error("Two nodes have one name.", "Rename one."),
        "numbered-after-named": _error("A numbered node comes after a named one.", "Move all of nodes above nodes2."),
        "unknown-node": _error("A reference is to a node that does not exist.", "Correct the reference, or add the node."),
        "name-not-usable": _error("A name stands before the first named node, or where the game takes only numbers.",
                                  "Move nodes2 above this line, or write the node's number."),
        "absent-node": _error("A reference is to a node of a section that is not chosen.",
                              "Move the node to the root, or this row to that section."),
        "shifted-reference": _error("Nodes of a section that is not chosen, or of a skipped row, make a number hit another node.",
                                    "Keep nodes, wheels and cinecams in the root, or refer to nodes by name."),
        "bad-node-number": _warning("A node's number has a leading zero, which makes it octal, or something after it.",
                                    "Write it in plain decimal."),
        "negative-node": _note("A node's number has a minus sign, which the game drops.", "Delete the sign; `rigform migrate` does."),
        "rigidity-node-one": _warning("A rigidity node is -1, which is node 1.", "Write 9999 for none."),
        "odd-range": _warning("An item of a `forset` is not a number or a rising range, and often adds node 0.",
                              "Write the nodes that you mean, such as 1-3, 7."),
        "unknown-forset-node": _warning("A `forset` reaches past the last node.", "Shorten the range."),
        "huge-range": _error("A range is so large that the game hangs.", "Write the nodes that you mean."),
        "no-forset": _warning("A flexbody has no `forset`.", "Add a forset line under it."),
    },
    "Rows": {
        "rejected-row": _error("The game's validator removes an animator, shock, command, flare or trigger.",
                               "Bring the value into range."),
        "over-limit": _error("There are more of something than the game has room for.", "Use fewer."),
        "zero-length-beam": _warning("A beam joins a node to itself, or to one in the same place.", "Correct an end, or delete it."),
        "duplicate-beam": _note("Two beams join the same nodes, which doubles their stiffness.", "Delete one, unless that is meant."),
        "deform-floor": _warning("A deform threshold is below its floor, and is raised.",
                                 "Put enable_advanced_deformation above it, and give a plastic_coef to go below 100000."),
        "load-not-carried": _warning("`load_mass` has no node to carry it.", "Give some nodes option l without a weight."),
        "cinecam-in-section": _error("A `cinecam` stands in a section.", "Move it to the root."),
        "mirrored-camera": _warning("A camera's left node is on the right.", "Name a node on the left."),
        "shock-bounds": _warning("A shock's absolute bounds do not enclose its length.", "Correct the bounds."),
        "uneven-rotator": _warning("A rotator's plates are off centre or misaligned.", "Make both plates symmetric about the axis."),
        "not-a-hook": _error("The node of a `hooks` row lacks option `h`.", "Add h to the node."),
        "bad-rail": _error("A slide node has no rail, or a rail's neighbours have no beam between them.",
                           "Join each node of the rail to the next with a beam."),
        "no-airfoil": _error("A wing has no airfoil.", "Give its control surface, chord point, deflections and airfoil."),
        "unknown-function": _warning("An inertia function or a torque curve is not one of the game's own.",
                                     "Use a stock name, unless players have your definition."),
    },
    "Wheels and drive train": {
        "same-axle-nodes": _error("A wheel's axle nodes are the same.", "Name two nodes."),
        "odd-driven-wheels": _warning("The number of driven wheels is odd.", "Drive wheels in pairs."),
        "no-engine": _warning("Engine settings have no `engine`.", "Add an engine, or delete them."),
        "no-engine-type": _warning("An `engoption` has no type.", "Add t, c or e."),
        "stall-above-idle": _warning("The engine would stall above its idle speed.", "Lower stall_rpm."),
        "torque-order": _error("Torque points do not rise.", "Sort them by rpm, with no rpm twice."),
        "aid-clamped": _note("An anti-lock or traction force is outside 1 to 20.", "Write a force in that range."),
        "unknown-wheel": _error("An axle or a wheel detacher names no wheel.", "Correct the nodes or the index."),
        "unknown-axle": _error("An inter-axle differential or a transfer case names axles that will not do.",
                               "Name two different axles, counted from 1."),
    },
    "Visuals": {
        "inert-animation": _warning("An animation has ratio 0, or lacks a source, mode, event or link.", "Add what is missing."),
        "bad-light-number": _warning("A user light's number is outside 1 to 10.", "Write a number from 1 to 10."),
        "bad-video-camera": _warning("A video camera has no picture, an impossible clip range or a bad mode.", "Correct the value."),
        "duplicate-material": _error("Two managed materials have one name.", "Rename one."),
        "duplicate-dashboard-input": _warning("Two dashboard inputs have one name.", "Rename one."),
        "bad-speedometer": _warning("`speedoMax` is out of range.", "Write a speed above 10 and below 32000."),
        "second-ground-model": _warning("Root and section both have `submesh_groundmodel`.", "Delete one."),
        "second-seat": _note("There is a second driver's seat.", "Put the driver's first."),
    },
}
# fmt: on
RULES = {code: rule for group in GROUPS.values() for code, rule in group.items()}
