"""A document under the game's own field names, with the game's own defaults: the shape of the corpus's `expected`.

Written apart from the keyword table, so that a wrong name, order or default there shows up as a difference.
"""

import re
from collections import defaultdict

from rigform.schemas.truck.lines import body_lines, values_of


class Fields:
    def __init__(self, row):
        self.row = {name: float(value) if value in ("inf", "-inf") else value for name, value in row.items()}

    def __call__(self, name, default=None):
        return self.row.get(name, default)

    def many(self, names):
        return [self.row[name] for name in names.split()]

    def renamed(self, pairs):
        """`ours:theirs`, or one name for both."""
        return {pair.split(":")[-1]: self.row[pair.split(":")[0]] for pair in pairs.split()}

    def optional(self, **defaults):
        return {name: self.row.get(name, default) for name, default in defaults.items()}

    def letters(self, known):
        return "".join(sorted(set(self("options", "")) & set(known)))

    def maybe(self, name, none=-1):
        return None if self(name, none) == none else self(name)

    @property
    def ends(self):
        return {"nodes": self.many("node_a node_b")}

    @property
    def inertia(self):
        delays = {"start_delay_factor": self("start_delay", 0), "stop_delay_factor": self("stop_delay", 0)}
        return {"inertia": delays | self.optional(start_function="", stop_function="")}

    @property
    def placement(self):
        return {
            "offset": self.many("offset_x offset_y offset_z"),
            "rotation": self.many("rotation_x rotation_y rotation_z"),
        }

    @property
    def frame(self):
        return self.renamed("ref_node:reference_node x_node:x_axis_node y_node:y_axis_node")

    @property
    def hub(self):
        return self.renamed("width rays:num_rays braking propulsion arm_node:reference_arm_node mass") | {
            "nodes": self.many("axle_node_a axle_node_b"),
            "rigidity_node": self.maybe("rigidity_node", 9999),
        }

    @property
    def blades(self):
        tips = [*self.many("blade_1 blade_2"), self.maybe("blade_3"), self.maybe("blade_4")]
        named = self.renamed("hub_node:reference_node axis_node power:turbine_power_kW airfoil")
        return named | {"blade_tip_nodes": tips, "couple_node": self.maybe("couple_node")}


def _node(f):
    weight = f.renamed("load_weight") if "load_weight" in f.row else {}
    identity = {"id": str(f("id", f("name"))), "named": "name" in f.row}
    return identity | f.renamed("x y z") | {"options": f.letters("lhcmfpbxyeL")} | weight


def _hydro(f):
    valid = [letter for letter in f("options", "") if letter in "nsareuvxyghji"]
    letters = {"j" if letter == "i" else letter for letter in valid} | ({"n"} if valid[:1] in ([], ["i"]) else set())
    return f.ends | f.inertia | {"lenghtening_factor": f("factor"), "options": "".join(sorted(letters))}


def _command(f):
    winner = next((letter for letter in f("options", "") if letter in "cpo"), "")
    flags = {"i_invisible": "i", "r_rope": "r", "f_not_faster": "f"}
    exclusive = {"c_auto_center": "c", "p_1press": "p", "o_1press_center": "o"}
    return (
        f.ends
        | f.inertia
        | f.renamed("min_length:max_contraction max_length:max_extension contract_key extend_key")
        | f.optional(description="", needs_engine=True, plays_sound=True)
        | {"shorten_rate": f("contract_rate", f("rate")), "lengthen_rate": f("extend_rate", f("rate"))}
        | {"affect_engine": f("engine_coupling", 1)}
        | {f"option_{name}": letter in f("options", "") for name, letter in flags.items()}
        | {f"option_{name}": letter == winner for name, letter in exclusive.items()}
    )


def _rotator(f):
    return (
        f.inertia
        | f.renamed("rate left_key:spin_left_key right_key:spin_right_key")
        | f.optional(engine_coupling=1, needs_engine=False, tolerance=0, description="Rotate_Left/Right")
        | {"axis_nodes": f.many("axis_node_a axis_node_b"), "rotating_force": f("force", 1e7)}
        | {"base_plate_nodes": [f(f"base_node_{n}") for n in "1234"]}
        | {"rotating_plate_nodes": [f(f"plate_node_{n}") for n in "1234"]}
    )


_ANIMATOR_BITS = [
    "vis",
    "inv",
    "airspeed",
    "vvi",
    "altimeter100k",
    "altimeter10k",
    "altimeter1k",
    "aoa",
    "flap",
    "airbrake",
    "roll",
    "pitch",
    "brakes",
    "accel",
    "clutch",
    "speedo",
    "tacho",
    "turbo",
    "parking",
    "shifterman1",
    "shifterman2",
    "sequential",
    "shifterlin",
    "torque",
    "difflock",
    "rudderboat",
    "throttleboat",
    "shortlimit",
    "longlimit",
]


def _animator(f):
    words = {*f("sources"), *f.row}
    aero = {"flags": 0, "engine_idx": 0}
    for bit, stem in enumerate(["throttle", "rpm", "aerotorq", "aeropit", "aerostatus"]):
        for source in f("sources"):
            if source[:-1] == stem:
                aero = {"flags": aero["flags"] | 1 << bit, "engine_idx": int(source[-1]) - 1}
    return f.ends | {
        "lenghtening_factor": f("factor"),
        "flags": sum(1 << bit for bit, word in enumerate(_ANIMATOR_BITS) if word in words),
        "short_limit": f("shortlimit", 0),
        "long_limit": f("longlimit", 0),
        "aero_animator": aero,
    }


def _aid(f, on):
    return {
        "regulation_force": f("regulation_force"),
        "pulse_per_sec": f("pulses_per_second", 0),
        "attr_is_on": f("enabled", on),
        "attr_no_dashboard": f("nodash", False),
        "attr_no_toggle": f("notoggle", False),
    }


def _flare(f):
    return f.renamed("ref_node:reference_node x_node:node_axis_x y_node:node_axis_y") | {
        "offset": [f("offset_x"), f("offset_y"), f("offset_z", 1)],
        **f.optional(type="f", control_number=-1, dashboard_link="", size=-1),
        "blink_delay_milis": f("blink_delay", -2),
        "material_name": f("material", ""),
    }


_SPECIAL_PROPS = {
    "leftmirror": 1, "rightmirror": 2, "dashboard-rh": 4, "dashboard": 3, "^spinprop": 5, "^pale": 6, "^seat": 7,
    "^beacon": 9, "^redbeacon": 10, "^lightb": 11,
}  # fmt: skip


def _prop(f):
    return f.frame | f.placement | {
        "mesh_name": f("mesh"),
        "animations": [],
        "camera_settings": {"mode": -2},
        "special": next((code for pattern, code in _SPECIAL_PROPS.items() if re.search(pattern, f("mesh"))), 0),
        "special_prop_beacon": {
            "flare_material_name": f("flare_material", "tracks/beaconflare"),
            "color": [f("red", 1), f("green", 0.5), f("blue", 0)],
        },
        "special_prop_dashboard": {
            "offset": [f(f"wheel_{axis}", 0) for axis in "xyz"],
            "_offset_is_set": "wheel_x" in f.row,
            "rotation_angle": f("wheel_angle", 160),
            "mesh_name": f("wheel_mesh", "dirwheel.mesh"),
        },
    }  # fmt: skip


def _slide_node(f):
    view = {"slide_node": f("node"), "rail_node_ranges": [[node, node] for node in f("rail_nodes", [])]}
    view["constraint_flags"] = {None: 0, "all": 1, "foreign": 2, "self": 4, "none": 8}[f("constraint")]
    for ours, theirs, default in (
        ("spring", "spring_rate", 0),
        ("break_force", "break_force", 0),
        ("tolerance", "tolerance", 0),
        ("attachment_rate", "attachment_rate", 0),
        ("rail_group", "railgroup_id", -1),
        ("max_attach_distance", "max_attach_dist", 0),
    ):
        view |= {theirs: f(ours, default), f"_{theirs}_set": ours in f.row}
    return view


def _turbo(f):
    names = "has_bov bov_min_psi has_wastegate wastegate_max_psi wastegate_threshold has_antilag antilag_chance"
    values = [f("extra_torque", f("max_psi"))]
    values += [f(name, 9999) for name in ["start_rpm", *names.split(), "antilag_min_rpm", "antilag_power"]]
    numbered = {f"param{number}": value for number, value in enumerate(values, 1)}
    return f.renamed("version inertia_factor:tinertiaFactor turbo_count:nturbos") | numbered


def _shock(f, letters, pairs):
    return f.ends | f.renamed(f"{pairs} short_bound long_bound precompression") | {"options": f.letters(letters)}


def _both_ways(pairs):
    return " ".join(pairs.replace("*", way) for way in ("in", "out"))


def _differentials(f):
    return {"options": [word[0] for word in f("differentials", [])]}


def _mesh_wheel(f):
    return f.hub | f.renamed(
        "tyre_radius rim_radius spring damping side rim_mesh:mesh_name tyre_material:material_name"
    )


_RIM_AND_TYRE = (
    "rim_radius tyre_radius rim_spring:rim_springiness tyre_spring:tyre_springiness rim_damping tyre_damping"
)
_WHEEL_MATERIALS = "face_material:face_material_name band_material:band_material_name"
_CORNERS = [f"{edge}_{side}" for edge in ("front", "back") for side in ("left", "right")]
_MATERIAL_TYPES = ["flexmesh_standard", "flexmesh_transparent", "mesh_standard", "mesh_transparent"]

# fmt: off
ELEMENTS = {
    "airbrakes": lambda f: f.frame | {"offset": f.many("offset_x offset_y offset_z"), "lift_coefficient": 1} | f.renamed(
        "extra_node:aditional_node width height max_angle:max_inclination_angle u1:texcoord_x1 v1:texcoord_y1 "
        "u2:texcoord_x2 v2:texcoord_y2"),
    "animators": _animator,
    "antilockbrakes": lambda f: _aid(f, True) | f.renamed("min_speed"),
    "assetpacks": lambda f: f.renamed("filename"),
    "author": lambda f: {"type": f("role"), "forum_account_id": f("forum_id", -1) % 2**32,
                         "_has_forum_account": "forum_id" in f.row} | f.optional(name="", email=""),
    "axles": lambda f: {"wheels": [f(f"wheel_{n}", [None, None]) for n in "12"]} | _differentials(f),
    "beams": lambda f: f.ends | {"options": f.letters("irs"), "extension_break_limit": max(f("extension_break_limit", 0), 0),
                                 "_has_extension_break_limit": "extension_break_limit" in f.row},
    "brakes": lambda f: {"default_braking_force": f("brake_force"), "parking_brake_force": f("parking_force", -1)},
    "cameras": lambda f: f.renamed("center_node back_node left_node"),
    "cinecam": lambda f: {"position": f.many("x y z"), "nodes": [f(f"node_{n}") for n in "12345678"],
                          "node_mass": f("node_mass") if f("node_mass", 0) > 0 else 20}
                         | f.optional(spring=8000, damping=800),
    "collisionboxes": lambda f: f.renamed("nodes"),
    "commands": _command,
    "commands2": _command,
    "contacters": lambda f: f.renamed("node:value"),
    "cruisecontrol": lambda f: f.renamed("min_speed auto_brake:autobrake"),
    "customdashboardinputs": lambda f: f.renamed("name data_type"),
    "default_skin": lambda f: f.renamed("skin_name"),
    "description": lambda f: f.renamed("line:value"),
    "engine": lambda f: f.renamed(
        "shift_down_rpm shift_up_rpm torque final_drive_ratio:global_gear_ratio reverse_ratio:reverse_gear_ratio "
        "neutral_ratio:neutral_gear_ratio forward_ratios:gear_ratios"),
    "engoption": lambda f: {"inertia": f("inertia"), "type": f("engine_type")} | f.optional(**dict.fromkeys(
        "clutch_force shift_time clutch_time post_shift_time stall_rpm idle_rpm max_idle_mixture min_idle_mixture "
        "braking_torque".split(), -1)),
    "engturbo": _turbo,
    "exhausts": lambda f: f.renamed("outlet_node:reference_node direction_node") | {"particle_name": f("particle_system", "")},
    "extcamera": lambda f: {"mode": ["classic", "cinecam", "node"].index(f("mode")), "node": f("node")},
    "fileformatversion": lambda f: f.renamed("version"),
    "fileinfo": lambda f: f.renamed("unique_id") | f.optional(category_id=-1, file_version=0),
    "fixes": lambda f: f.renamed("node:value"),
    "flaregroups_no_import": lambda f: f.renamed("type") | f.optional(control_number=-1),
    "flares": _flare,
    "flares2": _flare,
    "flares3": _flare,
    "flexbodies": lambda f: f.frame | f.placement | {"mesh_name": f("mesh"), "animations": [], "forvert": [],
                                                     "node_list_to_import": [], "camera_settings": {"mode": -2}},
    "flexbodywheels": lambda f: f.hub | f.renamed(f"{_RIM_AND_TYRE} side")
                                | {"rim_mesh_name": f("rim_mesh", ""), "tyre_mesh_name": f("tyre_mesh", "")},
    "fusedrag": lambda f: f.renamed("front_node rear_node") | {
        "autocalc": f("autocalc", False), "approximate_width": f("width", 0), "area_coefficient": f("area_factor", 1),
        "airfoil_name": f("airfoil", "NACA0009.afl")},
    "globals": lambda f: f.renamed("dry_mass load_mass:cargo_mass") | {"material_name": f("material", "")},
    "guid": lambda f: f.renamed("guid"),
    "guisettings": lambda f: f.renamed("key value"),
    "help": lambda f: f.renamed("material"),
    "hooks": lambda f: {
        "node": f("node"), "option_hook_range": f("hookrange", 0.4), "option_speed_coef": f("speedcoef", 1),
        "option_max_force": f("maxforce", 1e7), "option_hookgroup": f("hookgroup", -1), "option_timer": f("timer", 5),
        "option_lockgroup": f("lockgroup", -1), "option_min_range_meters": f("shortlimit", 0),
        **{f"flag_{name}": f(name.replace("_", ""), False)
           for name in ("self_lock", "auto_lock", "no_disable", "no_rope", "visible")}},
    "hydros": _hydro,
    "interaxles": lambda f: {"a1": f("axle_a") - 1, "a2": f("axle_b") - 1} | _differentials(f),
    "lockgroups": lambda f: f.renamed("group:number nodes"),
    "managedmaterials": lambda f: f.renamed("name diffuse_map") | f.optional(specular_map="") | {
        "type": _MATERIAL_TYPES.index(f("type")) + 1, "damaged_diffuse_map": f("damaged_map", "")},
    "materialflarebindings": lambda f: f.renamed("flare_index:flare_number material:material_name"),
    "meshwheels": _mesh_wheel,
    "meshwheels2": _mesh_wheel,
    "minimass": lambda f: f.renamed("min_mass:global_min_mass_Kg") | f.optional(option="n"),
    "nodes": _node,
    "nodes2": _node,
    "particles": lambda f: f.renamed("emitter_node direction_node:reference_node particle_system:particle_system_name"),
    "pistonprops": lambda f: f.blades | f.renamed("pitch"),
    "props": _prop,
    "railgroups": lambda f: {"id": f("id"), "node_list": [[node, node] for node in f("nodes")]},
    "ropables": lambda f: {"node": f("node"), "group": f("group", -1), "has_multilock": f("multilock") == 1},
    "ropes": lambda f: f.renamed("root_node end_node") | f.optional(invisible=False),
    "rotators": _rotator,
    "rotators2": _rotator,
    "screwprops": lambda f: f.renamed("prop_node back_node top_node power"),
    "scripts": lambda f: f.renamed("filename"),
    "set_collision_range": lambda f: f.renamed("range:node_collision_range"),
    "set_skeleton_settings": lambda f: {
        "visibility_range_meters": f("visibility_range") if f("visibility_range") >= 0 else 150,
        "beam_thickness_meters": f("beam_thickness") if f("beam_thickness", -1) >= 0 else 0.01},
    "shocks": lambda f: _shock(f, "imLR", "spring:spring_rate damping"),
    "shocks2": lambda f: _shock(f, "imsM", _both_ways(
        "spring_* damping_*:damp_* spring_*_progression:progress_factor_spring_* "
        "damping_*_progression:progress_factor_damp_*")),
    "shocks3": lambda f: _shock(f, "imM", _both_ways(
        "spring_* damping_*:damp_* slow_factor_*:damp_*_slow split_speed_*:split_vel_* fast_factor_*:damp_*_fast")),
    "slidenodes": _slide_node,
    "soundsources": lambda f: f.renamed("node sound_script:sound_script_name") | {"mode": -2},
    "soundsources2": lambda f: f.renamed("node sound_script:sound_script_name view_mode:mode"),
    "speedlimiter": lambda f: f.renamed("max_speed") | {"is_enabled": True},
    "submesh_groundmodel": lambda f: f.renamed("ground_model:value"),
    "ties": lambda f: f.renamed("root_node max_reach:max_reach_length shorten_rate:auto_shorten_rate min_length max_length")
                      | f.optional(max_stress=100000, group=-1) | {"options": f.letters("is")},
    "tractioncontrol": lambda f: _aid(f, False) | f.renamed("wheel_slip") | f.optional(fade_speed=0),
    "transfercase": lambda f: {"a1": f("axle_a") - 1, "a2": f("axle_b") - 1, "has_2wd": bool(f("has_2wd", 1)),
                               "has_2wd_lo": bool(f("has_2wd_low")), "gear_ratios": [1, *f("low_ratios", [])]},
    "triggers": lambda f: f.ends | f.renamed(
        "short_bound:contraction_trigger_limit long_bound:expansion_trigger_limit "
        "short_action:shortbound_trigger_action long_action:longbound_trigger_action")
        | {"options": f.letters("icxbBAshHtE"), "boundary_timer": f("boundary_timer", 1)},
    "turbojets": lambda f: f.renamed("front_node back_node side_node reversible:is_reversable dry_thrust "
                                     "afterburner_thrust:wet_thrust front_diameter back_diameter nozzle_length"),
    "turboprops": lambda f: f.blades,
    "turboprops2": lambda f: f.blades,
    "videocamera": lambda f: f.placement | f.renamed(
        "ref_node:reference_node left_node bottom_node fov:field_of_view texture_width texture_height "
        "near_clip:min_clip_distance far_clip:max_clip_distance role:camera_role mode:camera_mode material:material_name")
        | {"alt_reference_node": f.maybe("position_node"), "alt_orientation_node": f.maybe("look_at_node"),
           "camera_name": f("name", "")},
    "wheeldetachers": lambda f: f.renamed("wheel_index:wheel_id detacher_group"),
    "wheels": lambda f: f.hub | f.renamed(f"radius spring:springiness damping {_WHEEL_MATERIALS}"),
    "wheels2": lambda f: f.hub | f.renamed(f"{_RIM_AND_TYRE} {_WHEEL_MATERIALS}"),
    "wings": lambda f: f.optional(control_surface="n", chord_point=-1, min_deflection=-1, max_deflection=-1, airfoil="") | {
        "nodes": [f(f"{edge}_{side}_{face}") for edge in ("front", "back") for face in ("bottom", "top")
                  for side in ("left", "right")],
        "tex_coords": [f(f"{corner}_{axis}") for corner in _CORNERS for axis in "uv"], "efficacy_coef": f("efficacy", 1)},
}
# fmt: on
_SHARED_LISTS = {
    "nodes2": "nodes",
    "commands": "commands2",
    "flares": "flares2",
    "turboprops": "turboprops2",
    "videocamera": "videocameras",
}  # fmt: skip
_BEAM_DEFAULTS = {
    "spring": ("springiness", 9e6), "damping": ("damping_constant", 12000),
    "deform_threshold": ("deformation_threshold", 400000), "break_threshold": ("breaking_threshold", 1e6),
    "diameter": ("visual_beam_diameter", 0.05), "material": ("beam_material_name", "tracks/beam"),
    "plastic_coef": ("plastic_deform_coef", 0),
}  # fmt: skip
_SCALES = ["springiness", "damping_constant", "deformation_threshold_constant", "breaking_threshold_constant"]
_NO_INERTIA = Fields({}).inertia["inertia"]


class GameView:
    """`modules` maps a module's name to its lists of elements. Each element has the state that was in force."""

    def __init__(self, document):
        self.modules = defaultdict(lambda: defaultdict(list))
        self.flags = set()
        self._lists = self.modules["_Root_"]
        self._state = {
            "beam_defaults": dict(_BEAM_DEFAULTS.values())
            | {"scale": dict.fromkeys(_SCALES, 1), "_is_user_defined": False}
            | {"_enable_advanced_deformation": False, "_is_plastic_deform_coef_user_defined": False},
            "node_defaults": {"load_weight": -1, "friction": 1, "volume": 1, "surface": 1, "options": ""},
            "inertia_defaults": _NO_INERTIA,
            "detacher_group": 0,
        }
        self._double_sided = False
        first = len(document.data.get("preamble", [])) + 2
        for self._number, line in enumerate(body_lines(document.data), first):
            if line.keyword:
                self._add(line.keyword, line.is_row, Fields(values_of(line.entry)))
        for lists in self.modules.values():
            lists["camerarail"] = [rail for rail in lists["camerarail"] if rail["nodes"]]

    def _add(self, keyword, is_row, f):
        if keyword.name == "camerarail" and not is_row:
            self._lists["camerarail"].append({"nodes": []})
        elif is_row != keyword.is_block:
            pass
        elif keyword.name in ELEMENTS:
            state = self._state | {"defaults": self._state["beam_defaults"], "line": self._number}
            if keyword.name == "managedmaterials":
                state["options"] = {"double_sided": self._double_sided}
            self._lists[_SHARED_LISTS.get(keyword.name, keyword.name)].append(state | ELEMENTS[keyword.name](f))
        elif hasattr(self, keyword.name):
            getattr(self, keyword.name)(f)
        elif not keyword.arguments and not keyword.name.startswith("end"):
            self.flags.add(keyword.name)

    def section(self, f):
        self._lists = self.modules[f("name", "_Root_")]

    end_section = section

    def camerarail(self, f):
        self._lists["camerarail"][-1]["nodes"].append(f("node"))

    def submesh(self, f):
        self._lists["submeshes"].append({"backmesh": False, "texcoords": [], "cab_triangles": []})

    def backmesh(self, f):
        self._lists["submeshes"][-1]["backmesh"] = True

    def texcoords(self, f):
        self._lists["submeshes"][-1]["texcoords"].append(f.renamed("node u v"))

    def cab(self, f):
        letters = Fields({"options": re.sub("[DFS]", "cb", f("options", ""))}).letters("cbsrpu")
        self._lists["submeshes"][-1]["cab_triangles"].append(
            {"nodes": f.many("node_a node_b node_c"), "options": letters}
        )

    def torquecurve(self, f):
        curves = self._lists["torquecurve"]
        if not curves:
            curves.append({"samples": [], "predefined_func_name": "", "line": self._number})
        if "model_name" in f.row:
            curves[0]["predefined_func_name"] = f("model_name")
        else:
            curves[0]["samples"].append(f.renamed("rpm:power torque_fraction:torque_percent"))

    def forset(self, f):
        self._lists["flexbodies"][-1]["node_list_to_import"] += f("ranges")

    def forvert(self, f):
        self._lists["flexbodies"][-1]["forvert"].append(f.row)

    def add_animation(self, f):
        self._lists["props"][-1]["animations"].append(f.row)

    def prop_camera_mode(self, f):
        self._lists["props"][-1]["camera_settings"] = {"mode": f("view_mode")}

    def flexbody_camera_mode(self, f):
        self._lists["flexbodies"][-1]["camera_settings"] = {"mode": f("view_mode")}

    def detacher_group(self, f):
        self._state["detacher_group"] = f("group")

    def set_default_minimass(self, f):
        self._state["default_minimass"] = f("min_mass")

    def set_managedmaterials_options(self, f):
        self._double_sided = f("double_sided")

    def set_beam_defaults(self, f):
        preset = dict(self._state["beam_defaults"], _is_user_defined=True)
        preset["_enable_advanced_deformation"] = "enable_advanced_deformation" in self.flags
        preset["_is_plastic_deform_coef_user_defined"] |= f("plastic_coef", -1) >= 0
        for ours, (theirs, built_in) in _BEAM_DEFAULTS.items():
            if ours in f.row:
                preset[theirs] = built_in if ours != "material" and f(ours) < 0 else f(ours)
        self._state["beam_defaults"] = preset

    def set_beam_defaults_scale(self, f):
        scale = dict(zip(_SCALES, f.many("spring_scale damping_scale deform_scale break_scale"), strict=True))
        self._state["beam_defaults"] = self._state["beam_defaults"] | {"scale": scale}

    def set_node_defaults(self, f):
        built_in = {"load_weight": -1, "friction": 1, "volume": 1, "surface": 1}
        preset = {name: f(name) if f(name, -1) >= 0 else value for name, value in built_in.items()}
        options = f.letters("lhcmfpbxyeL") if "options" in f.row else self._state["node_defaults"]["options"]
        self._state["node_defaults"] = preset | {"options": options}

    def set_inertia_defaults(self, f):
        functions = {name: self._state["inertia_defaults"][name] for name in ("start_function", "stop_function")}
        preset = Fields(functions | f.row).inertia["inertia"]
        self._state["inertia_defaults"] = _NO_INERTIA if min(f("start_delay"), f("stop_delay", 0)) < 0 else preset


def spawned(document):
    """What the game builds, without what it merely stores: equal for trucks that are the same vehicle."""
    view = GameView(document)
    modules = {}
    for name, lists in view.modules.items():
        for old, new in (("rotators", "rotators2"), ("soundsources", "soundsources2")):
            lists[new] = sorted(lists.pop(old, []) + lists[new], key=lambda element: element["line"])
        for flare in lists["flares2"] + lists["flares3"]:
            if flare["type"] == "f" and flare["material_name"] not in ("", "default") and flare["size"] != -2:
                flare["type"] = "t"
        for triangle in (triangle for submesh in lists["submeshes"] for triangle in submesh["cab_triangles"]):
            triangle["options"] = set(re.sub("[pu]", "c", triangle["options"]))
        modules[name] = {
            kind: [{key: value for key, value in element.items() if key != "line"} for element in elements]
            for kind, elements in lists.items()
            if elements and kind not in ("fileformatversion", "set_skeleton_settings")
        }
    inert = {"rollon", "envmap", "hookgroup", "nodecollision", "rigidifiers", "set_shadows"}
    return document.data["title"], view.flags - inert, modules
