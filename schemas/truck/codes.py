"""The rules of trucks."""

from rigform.schemas.core.rules import RuleSet

RULES = RuleSet()

# fmt: off
RULES.start_topic("The truck file")
NO_NODES = RULES.add("no-nodes", "error", "The truck has no nodes.",
    "Everything in a truck hangs on its nodes, so there is nothing to spawn.",
    "Add a nodes block.")
MISSING_BLOCK = RULES.add("missing-block", "warning", "There is no `globals` or no `beams`.",
    "`globals` gives the vehicle its mass, and `beams` hold its nodes together.",
    "Add the block.")
MERGE_CONFLICT = RULES.add("merge-conflict", "error", "The file has the markers of a merge conflict.",
    "The game reads the markers as rows, and both sides of the conflict too.",
    "Keep one side, and delete the markers.")
TITLE_IS_KEYWORD = RULES.add("title-is-keyword", "warning", "The first line is a keyword, which the game takes for the title.",
    "The first line is always the title, so the block that it was to open stays closed.",
    "Put the vehicle's name on the first line.")
WRONG_ENCODING = RULES.add("wrong-encoding", "warning", "The file has a byte order mark, or is not UTF-8.",
    "The game reads UTF-8. It takes a mark for part of the first line, replaces other bytes, and cannot read UTF-16.",
    "Save it as UTF-8 without a byte order mark.")
CARRIAGE_RETURN = RULES.add("carriage-return", "warning", "A carriage return stands inside a line, and does not end it.",
    "The game ends lines at line feeds only, so what looks like two lines is read as one.",
    "Save the file with LF or CRLF line endings.")
LINE_TOO_LONG = RULES.add("line-too-long", "error", "A line has over 1999 bytes, and the game reads the rest as a new line.",
    "A value can be cut in two, and the rest becomes a row that you did not write.",
    "Split the line. A forset can be repeated.")
TOO_MANY_TOKENS = RULES.add("too-many-tokens", "error", "A line has over 100 tokens.",
    "The game reads the first 100, and the rest have no effect.",
    "Split it into several rows.")
NO_GUID = RULES.add("no-guid", "note", "There is no `guid` in the root module, so no skin can find the vehicle.",
    "Skins and add-on parts name the vehicle that they fit by its guid.",
    "Add a guid line.")
FORMAT_VERSION_450 = RULES.add("format-version-450", "warning", "With `fileformatversion 450`, releases 0.4.5 to 2022.04 cannot find numbered nodes.",
    "Those releases take it to mean that every node is referred to by name.",
    "Write 3.")
RELEASE_DEPENDENT = RULES.add("release-dependent", "warning", "Releases differ in what they make of a line.",
    "The same file gives another vehicle, depending on the player's release.",
    "Say it in a way that all releases read alike; `rigform migrate` can.")

RULES.start_topic("Blocks and sections")
UNKNOWN_HEADER = RULES.add("unknown-header", "warning", "A line looks like a keyword and is not one, so it and the rows under it feed the block before.",
    "The game knows a keyword only by its exact word, so the block before stays open. It is an error if one of those lines is.",
    "Correct the keyword, and put nothing else on a block's header line.")
NOT_A_KEYWORD = RULES.add("not-a-keyword", "error", "An entry's text is not a line of the keyword that it is for.",
    "The game would read it as something else.",
    "Start the line with its keyword.")
IN_COMMENT = RULES.add("in-comment", "note", "A line stands in a `comment` block.",
    "The game skips it. That is what the block is for, so `validate` does not report it.")
OUTSIDE_BLOCK = RULES.add("outside-block", "warning", "Rows stand outside any block.",
    "The game drops such rows, so the parts that they describe are missing.",
    "Put their block's header above them, or make them comments.")
KEYWORD_IN_PROSE = RULES.add("keyword-in-prose", "warning", "A keyword stands inside a `description` or `comment`.",
    "The game looks for keywords there too, and drops the line or acts on it.",
    "Close the block before it, or reword the line.")
AFTER_END = RULES.add("after-end", "warning", "Something follows `end`, which no longer stops the game.",
    "Old releases stopped reading there. Today's game goes on, so leftovers can become part of the vehicle.",
    "Move it above end, or make it a comment.")
RETIRED_KEYWORD = RULES.add("retired-keyword", "note", "A keyword has no effect in this release.",
    "The game skips it, so what it once set no longer applies.",
    "Delete it.")
ROWS_UNDER_RETIRED_HEADER = RULES.add("rows-under-retired-header", "warning", "Rows under a retired header feed the block before it.",
    "The game skips the header without closing the block before, and reads the rows as that block's.",
    "Delete them, or run `rigform migrate` with `--from-version`.")
NO_TARGET = RULES.add("no-target", "error", "A line has no prop, flexbody or submesh to apply to.",
    "Such a line changes the last one above it. With none, the game drops it.",
    "Move it below the one that it is for.")
EMPTY_CAMERARAIL = RULES.add("empty-camerarail", "warning", "A `camerarail` has no nodes.",
    "The game drops the rail.",
    "Give it nodes, or delete it.")
NEEDLESS_SECTION_LINE = RULES.add("needless-section-line", "warning", "`end_section` stands outside a section, or a section reopens itself.",
    "The game skips the line. It often shows that another section line is missing.",
    "Delete the line.")
UNCLOSED_SECTION = RULES.add("unclosed-section", "warning", "A section has no `end_section`, so it takes in what follows.",
    "All that follows exists only when that section is chosen.",
    "Add end_section.")
SHARED_SECTION = RULES.add("shared-section", "warning", "A section has several names, and the game uses the first.",
    "Old releases gave the section to each name. Today the other configurations lack its parts.",
    "Repeat the section for each name; `rigform migrate --from-version 0.4.0` does.")
DEFAULT_CONFIGURATION = RULES.add("default-configuration", "warning", "The first `sectionconfig` is not the configuration that the game picks.",
    "The game picks the section whose name sorts first, so players get another than you listed first.",
    "Rename the sections so that the default sorts first.")

RULES.start_topic("Tokens of a truck's line")
TOO_FEW_ARGUMENTS = RULES.add("too-few-arguments", "error", "A line has too few arguments.",
    "The game drops the whole line.",
    "Add the missing ones.")
BAD_INTEGER = RULES.add("bad-integer", "error", "A whole number has no digits, or far too many.",
    "The game reads it as 0.",
    "Write a whole number.")
INTEGER_SUFFIX = RULES.add("integer-suffix", "warning", "A whole number has something after its digits.",
    "The game stops at the first character that is no digit, so `2.9` is 2.",
    "Write the digits alone.")
WRAPPED_INTEGER = RULES.add("wrapped-integer", "note", "A whole number does not fit 32 bits.",
    "It wraps round to another number, which the message gives.",
    "Write the number that the game reads.")
BAD_NUMBER = RULES.add("bad-number", "warning", "A number has no digits, or something after them.",
    "The game reads as much as looks like a number, or else 0. A name with a space in it pushes a word into a number's place.",
    "Write a number with a decimal point. If this is part of a name, join the words with _.")
COMMENT_AS_ARGUMENT = RULES.add("comment-as-argument", "warning", "A trailing comment lands in an argument, as the game has no trailing comments.",
    "Its words are read as values or option letters, and can switch on options that you did not mean.",
    "Move the comment to a line of its own.")
TRAILING_COMMENT = RULES.add("trailing-comment", "note", "A comment follows a line's last value.",
    "The game does not read it. It is harmless there, so `validate` reports only a `comment-as-argument`.")
EMPTY_FIELD = RULES.add("empty-field", "warning", "Two commas have nothing between them, so the later values move up.",
    "The game takes a run of separators for one, so each later value lands in the wrong argument.",
    "Write the missing value.")
IGNORED_TEXT = RULES.add("ignored-text", "note", "The game does not read part of a line.",
    "The text is past the last argument, or something else overrides it, so changing it does nothing.",
    "Delete it, or make it a comment line.")
UNKNOWN_OPTION = RULES.add("unknown-option", "warning", "An option letter is unknown.",
    "The game ignores the letter. Upper and lower case are different options.",
    "Correct or delete the letter.")
UNKNOWN_WORD = RULES.add("unknown-word", "warning", "A word of a hook, animation, mode or constraint is unknown.",
    "The game ignores the word, or takes it for another, so the setting that you meant is missing.",
    "Correct or delete the word.")
VALUE_REPLACED = RULES.add("value-replaced", "warning", "The game puts another value in place of one that it does not know.",
    "The message gives the value that the game uses.",
    "Write a known value.")
BAD_CODE = RULES.add("bad-code", "error", "A code for braking, propulsion, a camera's role or a data type is unknown.",
    "The game uses another code, or cannot use the row. The message lists the known ones.",
    "Write a known code.")
BAD_MATERIAL_TYPE = RULES.add("bad-material-type", "error", "A managed material's type is unknown.",
    "The game drops the line, so meshes that use the material lack it.",
    "Write mesh_standard, mesh_transparent, flexmesh_standard or flexmesh_transparent.")
WEIGHT_WITHOUT_LOAD = RULES.add("weight-without-load", "warning", "A node has a weight, but not option `l`.",
    "The game reads a node's weight only with that option.",
    "Add l to this row's options.")
CONFLICTING_OPTIONS = RULES.add("conflicting-options", "warning", "A command has more than one of `c`, `p` and `o`.",
    "They exclude each other, and the first wins.",
    "Keep one of them.")
NO_FORWARD_GEAR = RULES.add("no-forward-gear", "error", "An `engine` has no forward gear.",
    "The game drops the line, so the vehicle has no engine.",
    "Add one after the neutral ratio.")
BAD_AXLE = RULES.add("bad-axle", "error", "A row of `axles` or `interaxles` is malformed.",
    "The game drops the row, so its differential is missing.",
    "Write it like w1(4 5), w2(6 7), d(ol).")
BAD_TORQUE_POINT = RULES.add("bad-torque-point", "error", "A row of `torquecurve` has three or more pieces.",
    "The game drops the row. A decimal comma is a common cause.",
    "Write a name, or rpm and fraction.")
NO_VERTEX_LIST = RULES.add("no-vertex-list", "error", "A `forvert` has no `verts:`.",
    "The game drops the line, so the vertices keep the nodes that it chose for them.",
    "Add verts: in lower case, and the vertices.")
ABORTS_LOADING = RULES.add("aborts-loading", "error", "A lone `c` in `slidenodes` stops the whole file from loading.",
    "`c` starts a constraint, and needs a second letter. Without one, the vehicle cannot be spawned at all.",
    "Write ca, cs, cf or cn.")
CRASHES_RELEASE = RULES.add("crashes-release", "error", "A line crashes the release that was asked for.",
    "The cause is a fault of the game, which other releases do not have. The message names those that do.",
    "Change the line as the message says.")
UNDEFINED_BEHAVIOUR = RULES.add("undefined-behaviour", "error", "The game reads or writes invalid memory for this.",
    "It may crash, or behave differently from one run to the next.",
    "Give the value that the message names.")

RULES.start_topic("Nodes and references")
NODE_OUT_OF_SEQUENCE = RULES.add("node-out-of-sequence", "error", "A node's id is not the next number.",
    "The game numbers nodes by their order, so this one cannot be found by its id, and later references hit other nodes.",
    "Number the nodes from 0 without gaps or repeats, counting those of wheels and cinecams.")
DUPLICATE_NODE_NAME = RULES.add("duplicate-node-name", "error", "Two nodes have one name.",
    "The game does not spawn the second. It is a note if they are in different sections.",
    "Rename one.")
NUMBERED_AFTER_NAMED = RULES.add("numbered-after-named", "error", "A numbered node comes after a named one.",
    "The game assumes that numbered nodes come first, so references to these hit other nodes.",
    "Move all of nodes above nodes2.")
UNKNOWN_NODE = RULES.add("unknown-node", "error", "A reference is to a node that does not exist.",
    "The game uses node 0 in its place, or in some blocks may crash.",
    "Correct the reference, or add the node.")
NAME_NOT_USABLE = RULES.add("name-not-usable", "error", "A name stands before the first named node, or where the game takes only numbers.",
    "The game uses node 0 in its place.",
    "Move nodes2 above this line, or write the node's number.")
ABSENT_NODE = RULES.add("absent-node", "error", "A reference is to a node of a section that is not chosen.",
    "In that configuration the game skips the row, uses another node or crashes.",
    "Move the node to the root, or this row to that section.")
SHIFTED_REFERENCE = RULES.add("shifted-reference", "error", "Nodes of a section that is not chosen, or of a skipped row, make a number hit another node.",
    "The game numbers the nodes that it spawns, so each missing one moves all that follow.",
    "Keep nodes, wheels and cinecams in the root, or refer to nodes by name.")
BAD_NODE_NUMBER = RULES.add("bad-node-number", "warning", "A node's number has a leading zero, which makes it octal, or something after it.",
    "The game reads `010` as node 8, so the row may join other nodes than you meant.",
    "Write it in plain decimal.")
NEGATIVE_NODE = RULES.add("negative-node", "note", "A node's number has a minus sign, which the game drops.",
    "`-5` is node 5, and does not mean that there is no node.",
    "Delete the sign.")
RIGIDITY_NODE_ONE = RULES.add("rigidity-node-one", "warning", "A rigidity node is -1, which is node 1.",
    "The game drops the minus sign, so the wheel is braced to node 1.",
    "Write 9999 for none.")
ODD_RANGE = RULES.add("odd-range", "warning", "An item of a `forset` is not a number or a rising range, and often adds node 0.",
    "The flexbody follows other nodes than you meant, and its mesh can stretch toward them.",
    "Write the nodes that you mean, such as 1-3, 7.")
UNKNOWN_FORSET_NODE = RULES.add("unknown-forset-node", "warning", "A `forset` reaches past the last node.",
    "The game leaves out the nodes that do not exist.",
    "Shorten the range.")
HUGE_RANGE = RULES.add("huge-range", "error", "A range is so large that the game hangs.",
    "The game lists every number of a range before it checks any.",
    "Write the nodes that you mean.")
NO_FORSET = RULES.add("no-forset", "warning", "A flexbody has no `forset`.",
    "Its mesh has no nodes to follow.",
    "Add a forset line under it.")

RULES.start_topic("Rows")
REJECTED_ROW = RULES.add("rejected-row", "error", "The game's validator removes an animator, shock, command, flare or trigger.",
    "A value is outside what the game accepts, so the whole part is missing from the vehicle.",
    "Bring the value into range.")
OVER_LIMIT = RULES.add("over-limit", "error", "There are more of something than the game has room for.",
    "Past its limit the game drops the rest, or may crash. The message gives the limit.",
    "Use fewer.")
ZERO_LENGTH_BEAM = RULES.add("zero-length-beam", "warning", "A beam joins a node to itself, or to one in the same place.",
    "Its force has no direction, so it holds nothing.",
    "Correct an end, or delete it.")
DUPLICATE_BEAM = RULES.add("duplicate-beam", "note", "Two beams join the same nodes, which doubles their stiffness.",
    "The game builds both. Some authors do that for strength, but it is often a row that was pasted twice.",
    "Delete one, unless that is meant.")
DEFORM_FLOOR = RULES.add("deform-floor", "warning", "A deform threshold is below its floor, and is raised.",
    "The beams deform later than the file says.",
    "Put enable_advanced_deformation above it, and give a plastic_coef to go below 100000.")
LOAD_NOT_CARRIED = RULES.add("load-not-carried", "warning", "`load_mass` has no node to carry it.",
    "The game shares the load among the nodes that have option `l` and no weight. With none, the vehicle is lighter than you meant.",
    "Give some nodes option l without a weight.")
CINECAM_IN_SECTION = RULES.add("cinecam-in-section", "error", "A `cinecam` stands in a section.",
    "The game looks for its mass in the root, and takes another cinecam's or crashes.",
    "Move it to the root.")
MIRRORED_CAMERA = RULES.add("mirrored-camera", "warning", "A camera's left node is on the right.",
    "The camera's nodes tell the game which way the vehicle faces. It compensates, but the wrong node may have been named.",
    "Name a node on the left.")
SHOCK_BOUNDS = RULES.add("shock-bounds", "warning", "A shock's absolute bounds do not enclose its length.",
    "With option `M` the bounds are lengths in metres, and the game clamps them.",
    "Correct the bounds.")
UNEVEN_ROTATOR = RULES.add("uneven-rotator", "warning", "A rotator's plates are off centre or misaligned.",
    "It pulls sideways as it turns.",
    "Make both plates symmetric about the axis.")
NOT_A_HOOK = RULES.add("not-a-hook", "error", "The node of a `hooks` row lacks option `h`.",
    "A `hooks` row only tunes a hook that the node already has, so the game skips it.",
    "Add h to the node.")
BAD_RAIL = RULES.add("bad-rail", "error", "A slide node has no rail, or a rail's neighbours have no beam between them.",
    "A rail is made of beams. Without them the slide node starts loose, or is skipped.",
    "Join each node of the rail to the next with a beam.")
NO_AIRFOIL = RULES.add("no-airfoil", "error", "A wing has no airfoil.",
    "The game does not spawn the wing.",
    "Give its control surface, chord point, deflections and airfoil.")
UNKNOWN_FUNCTION = RULES.add("unknown-function", "warning", "An inertia function or a torque curve is not one of the game's own.",
    "The game then uses no inertia, or a flat torque curve.",
    "Use a stock name, unless players have your definition.")

RULES.start_topic("Physics and geometry")
TOO_STIFF = RULES.add("too-stiff", "error", "A spring or a damper is too stiff for the masses of its nodes.",
    "The game moves the nodes in steps of 0.5 ms. Where the beams overshoot within one step, each swing is larger than the last, until they bend or break. It is a warning within 15% of the limit.",
    "Use the value that the message gives, or make the nodes heavier.")
BAD_MASS = RULES.add("bad-mass", "error", "A mass is zero or negative.",
    "The game divides each force by its node's mass. It is a warning where the minimum mass takes the value's place.",
    "Give it a positive mass.")
LOOSE_NODE = RULES.add("loose-node", "warning", "No beam holds a node.",
    "It falls to the ground and is left behind, which stretches the vehicle's bounding box. It is a note if another section joins it.",
    "Join it to the rest, or delete it.")
LOOSE_PART = RULES.add("loose-part", "warning", "Some nodes are joined to each other, and not to the rest.",
    "They fall off as the vehicle spawns. It is a note where they may be cargo or a second vehicle.",
    "Join them to the rest.")
LOCKED_BY_BEAM = RULES.add("locked-by-beam", "warning", "A plain beam lies across a shock, a hydro or a command.",
    "The game builds both, and the beam holds the two nodes at their distance.",
    "Delete the beam, or make it a rope or a support with option r or s.")
REVERSED_BOUNDS = RULES.add("reversed-bounds", "warning", "A lower bound is above its upper bound.",
    "No length or angle lies between them, so the part is stuck or always at its stop.",
    "Swap the two values.")
FLAT_FRAME = RULES.add("flat-frame", "warning", "Three nodes that must span a plane repeat, or lie on one line.",
    "The game takes a direction from their cross product, which is zero. It is a note for a triangle of three different nodes, which may bend apart.",
    "Choose three nodes that form a triangle.")
FLAT_FORSET = RULES.add("flat-forset", "warning", "A forset has no three nodes that span a plane.",
    "Each vertex follows three nodes of the forset. Where the game finds none, it takes node 0, and the mesh stretches to there.",
    "Add a node to the side of the others.")
NO_TEXCOORD = RULES.add("no-texcoord", "warning", "A corner of a triangle has no texcoord in its submesh.",
    "The game draws that corner at the node of the vehicle's first texcoord. It is a note if no corner has one, since nothing is drawn then.",
    "Add the node to this submesh's texcoords.")

RULES.start_topic("Wheels and drive train")
BAD_WHEEL_SIZE = RULES.add("bad-wheel-size", "error", "A wheel's radius is not positive, or its rim is larger than its tyre.",
    "The game places the wheel's nodes by these. It is a warning for a rim that is only drawn, and for fewer than three rays.",
    "Check the order of the two radii: wheels2 has the rim first, and the others the tyre.")
SWAPPED_SHIFT_SPEEDS = RULES.add("swapped-shift-speeds", "warning", "The engine shifts down at a higher speed than it shifts up.",
    "The second speed also sets the rev limit and scales the torque curve, so the engine cuts out early and the gearbox hunts.",
    "Swap the first two values.")
NOTHING_DRIVEN = RULES.add("nothing-driven", "warning", "There is an engine, and no wheel is driven.",
    "The vehicle cannot move by itself. It is a note where there are no wheels, or the engine may be there for the hydraulics.",
    "Set propulsion to 1 on a pair of wheels.")
SAME_AXLE_NODES = RULES.add("same-axle-nodes", "error", "A wheel's axle nodes are the same.",
    "The two nodes give the wheel its axis, so it has none.",
    "Name two nodes.")
ODD_DRIVEN_WHEELS = RULES.add("odd-driven-wheels", "warning", "The number of driven wheels is odd.",
    "The game pairs driven wheels into differentials, so one has no partner.",
    "Drive wheels in pairs.")
NO_ENGINE = RULES.add("no-engine", "warning", "Engine settings have no `engine`.",
    "The game skips those settings.",
    "Add an engine, or delete them.")
NO_ENGINE_TYPE = RULES.add("no-engine-type", "warning", "An `engoption` has no type.",
    "The game leaves the type unset, so the engine may behave as a truck's, a car's or an electric one.",
    "Add t, c or e.")
STALL_ABOVE_IDLE = RULES.add("stall-above-idle", "warning", "The engine would stall above its idle speed.",
    "The game lowers the stall speed, so it is not the one that you wrote.",
    "Lower stall_rpm.")
TORQUE_ORDER = RULES.add("torque-order", "error", "Torque points do not rise.",
    "The game interpolates between neighbouring points, which needs them in order.",
    "Sort them by rpm, with no rpm twice.")
AID_CLAMPED = RULES.add("aid-clamped", "note", "An anti-lock or traction force is outside 1 to 20.",
    "The game uses the nearer end of that range.",
    "Write a force in that range.")
UNKNOWN_AXLE = RULES.add("unknown-axle", "error", "An inter-axle differential or a transfer case names axles that will not do.",
    "The game skips the row, so those axles are not joined.",
    "Name two different axles, counted from 1.")

RULES.start_topic("Visuals")
INERT_ANIMATION = RULES.add("inert-animation", "warning", "An animation has ratio 0, or lacks a source, mode, event or link.",
    "The prop does not move.",
    "Add what is missing.")
BAD_LIGHT_NUMBER = RULES.add("bad-light-number", "warning", "A user light's number is outside 1 to 10.",
    "Players have controls for ten user lights only.",
    "Write a number from 1 to 10.")
BAD_VIDEO_CAMERA = RULES.add("bad-video-camera", "warning", "A video camera has no picture, an impossible clip range or a bad mode.",
    "The camera cannot work, so its mirror or screen shows nothing.",
    "Correct the value.")
DUPLICATE_MATERIAL = RULES.add("duplicate-material", "error", "Two managed materials have one name.",
    "A name stands for one material, so only one of the two is used.",
    "Rename one.")
DUPLICATE_DASHBOARD_INPUT = RULES.add("duplicate-dashboard-input", "warning", "Two dashboard inputs have one name.",
    "A name stands for one input, so only one of the two is used.",
    "Rename one.")
BAD_SPEEDOMETER = RULES.add("bad-speedometer", "warning", "`speedoMax` is out of range.",
    "The game uses 140 in its place.",
    "Write a speed above 10 and below 32000.")
SECOND_GROUND_MODEL = RULES.add("second-ground-model", "warning", "Root and section both have `submesh_groundmodel`.",
    "The root's wins, so the section's has no effect.",
    "Delete one.")
SECOND_SEAT = RULES.add("second-seat", "note", "There is a second driver's seat.",
    "The game puts the driver on the first seat.",
    "Put the driver's first.")

RULES.start_topic("Parts, skins and tuneups")
LINE_SKIPPED = RULES.add("line-skipped", "warning", "The game makes no use of a line in a part, a skin or a tuneup.",
    "It says nothing of an unknown word, or of the wrong number of values.",
    "Correct the line, or make it a comment.")
BAD_ARGUMENT = RULES.add("bad-argument", "error", "An argument has the wrong type.",
    "The game skips or misreads the line. For an optional argument this is a warning, and the line's rest does not count.",
    "Correct the value.")
BAD_RECORD = RULES.add("bad-record", "error", "The braces of a skin or a tuneup are not where the game looks for them.",
    "It skips from the name to the next opening brace on a later line. A missing closing brace is a warning.",
    "Give the name and each brace a line of its own.")
NEVER_OFFERED = RULES.add("never-offered", "warning", "A part, a skin or a tuneup fits no truck of its mod.",
    "The menu offers it only for trucks of its guid and file name. If those are in another mod, there is nothing to do.",
    "Give it the truck's guid and file name.")
NO_SUCH_ELEMENT = RULES.add("no-such-element", "warning", "A part, a skin or a tuneup names something that its truck lacks.",
    "A change to it does nothing, and the game does not say so. Indexes count from 0, and letter case counts in names.",
    "Correct the index or the name.")
PART_CONFLICT = RULES.add("part-conflict", "warning", "Two parts of a tuneup tweak the same thing.",
    "The second tweak cancels the first.",
    "Use one of the two.")

RULES.start_topic("Mods and their assets")
MISSING_ASSET = RULES.add("missing-asset", "warning", "Neither the mod nor the game has an asset that is named.",
    "Unless another installed mod has it, that part is not shown or heard as it should be.",
    "Add it, or correct its name.")
ASSET_CASE = RULES.add("asset-case", "note", "A file is named in another letter case than its own.",
    "The game finds it in a zip, but may not in a folder on Linux.",
    "Spell both alike.")
ASSET_UNCHECKED = RULES.add("asset-unchecked", "note", "A name could not be followed.",
    "What it stands for is in another mod, or in a file that cannot be read. The message says which.")
SCRIPT_NOT_FOLLOWED = RULES.add("script-not-followed", "warning", "A `.material`, `.particle` or `.soundscript` is malformed.",
    "The game may read only a part of it. The message says what went unchecked.",
    "Mend the file.")
NO_PREVIEW = RULES.add("no-preview", "note", "A truck has no picture for the menu.",
    "The game looks for the truck's file name with `-mini.dds`, `-mini.png` or `-mini.jpg` in place of its extension.")
NOT_SCANNED = RULES.add("not-scanned", "warning", "The game will not find a file, because of its extension.",
    "It looks into `.zip` and `.skinzip` files, and there at the extensions of trucks and their companions.",
    "Rename the file.")
PACKED = RULES.add("packed", "note", "These files went into the package.",
    "Each one that was left out has a note of its own. There is nothing to do.")

RULES.start_topic("Truck documents")
NUL_BYTE = RULES.add("nul-byte", "error", "The file holds a NUL byte.",
    "Truck text has none, so the file is damaged or is no truck. Restore it, or delete the byte.")
UNKNOWN_KEYWORD = RULES.add("unknown-keyword", "error", "An entry's `keyword` is not one that the game has.",
    "It has no line in truck text. Correct it; `rigform schema truck` lists the keywords.")
MISPLACED_KEYWORD = RULES.add("misplaced-keyword", "error", "A keyword that ends a block stands among that block's rows.",
    "As text, the rows after it would be outside the block. Move it to the body.")
MISPLACED_ROW = RULES.add("misplaced-row", "error", "A comment block holds a row of values.",
    "It can hold only text, comments and directives. Move the row to its block.")
UNWRITABLE_TEXT = RULES.add("unwritable-text", "error", "A value holds something that truck text cannot.",
    "Truck text has no quotes or escapes, so a separator or a line break would split the value. Take it out.")
PLACEHOLDER_WRITTEN = RULES.add("placeholder-written", "note", "An omitted argument is written out.",
    "Arguments go by position, so a later one cannot be given without it. The message gives the value.")
LINE_REWRITTEN = RULES.add("line-rewritten", "warning", "A line was written afresh, and lost its own spelling.",
    "The new values did not fit the old text. The message has both. Check that nothing you typed is missed.")
UNKNOWN_CONFIGURATION = RULES.add("unknown-configuration", "error", "The truck has no section of the name given with `--config`.",
    "`rigform inspect` lists its configurations.")
UNKNOWN_ROW_TYPE = RULES.add("unknown-row-type", "error", "`rows()` was given a type that is no truck row.",
    "Pass one of the row types of `rigform.schemas.truck`.")
HAS_ERRORS = RULES.add("has-errors", "warning", "The exported truck has errors.",
    "The export follows what the game makes of them, which may not be what you meant. `rigform validate` lists them.")

RULES.start_topic("Editing a truck")
NODE_IN_USE = RULES.add("node-in-use", "error", "A row uses the node that is to be deleted.",
    "Without the node, the row would mean another.",
    "Change the row, or give --cascade to delete it too.")
EDIT_REFUSED = RULES.add("edit-refused", "error", "The edit would change more than was asked, so nothing is written.",
    "Node 0 must stay the same node, and each reference must find the node that it found before. If the file's numbers are already wrong, `validate` says how to mend them.")
NOT_FOLLOWED = RULES.add("not-followed", "warning", "Something cannot follow the edit.",
    "Meshes, other files and lines that the game skips stay as they are. Change them by hand where it matters.")

RULES.start_topic("Migrating a truck")
UPGRADED = RULES.add("upgraded", "note", "A line was rewritten in the way of a newer release.",
    "The game builds the same vehicle from it. There is nothing to do.")
DOWNGRADED = RULES.add("downgraded", "note", "A line was rewritten so that an older release reads it.",
    "The message says what that release needs. Anything that it cannot express is a `loss`.")
REPAIRED = RULES.add("repaired", "note", "A line was changed so that today's game reads what an older release did.",
    "The game now reads the old text in another way, which would give another vehicle. There is nothing to do.")
RESPELT = RULES.add("respelt", "note", "A value got its usual spelling.",
    "It means the same to the game. There is nothing to do.")
LINE_DELETED = RULES.add("line-deleted", "note", "A line that has no effect in the target release was deleted.",
    "The message has its text, and the reason.")
LINE_COMMENTED_OUT = RULES.add("line-commented-out", "note", "A line that the game skipped was made a comment.",
    "After the other changes the game would have read it. Take away the comment mark if you want it to count.")
LIVE_ROWS_KEPT = RULES.add("live-rows-kept", "warning", "Rows under a retired header were kept.",
    "Today's game reads them as part of the block before, so deleting them could change the vehicle. Name the file's release with `--from-version`, or delete them yourself.")
NOT_MIGRATED = RULES.add("not-migrated", "warning", "A change was not made, because it would alter the vehicle.",
    "The message names the line in the way. Rewrite that by hand, and migrate again. It is an error if the target release needs the change.")
