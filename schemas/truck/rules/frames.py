"""Rules about nodes that must span a plane: the frames of props, flexbodies, lights and cameras, and triangles."""

from collections.abc import Iterable, Iterator, Sequence

from rigform.schemas.truck import codes
from rigform.schemas.truck.replay import Replay, ReplayedLine
from rigform.schemas.truck.rules.configurations import SwitchedVehicle
from rigform.schemas.truck.rules.faults import Fault
from rigform.schemas.truck.vehicle.geometry import Vector

_FRAME = ("ref_node", "x_node", "y_node")
_PLANES = {
    "props": (_FRAME, "the prop has no orientation, and is not drawn in its place"),
    "flexbodies": (_FRAME, "the mesh has no orientation, and is squashed flat"),
    "forvert": (_FRAME, "its vertices have no frame to follow"),
    **dict.fromkeys(("flares", "flares2", "flares3"), (_FRAME, "the light faces nowhere, and never shows")),
    "airbrakes": (_FRAME, "the air brake has no orientation"),
    "cameras": (("center_node", "back_node", "left_node"), "the game cannot tell which way is up"),
    "videocamera": (("ref_node", "left_node", "bottom_node"), "the camera has no orientation"),
    "cab": (("node_a", "node_b", "node_c"), "the triangle has no area"),
}
_LEAST_SINE = 1e-4


def check_common(vehicle: SwitchedVehicle) -> Iterator[Fault]:
    return _flat_frames(vehicle, vehicle.common_lines)


def check_vehicle(vehicle: SwitchedVehicle) -> Iterator[Fault]:
    return _flat_frames(vehicle, vehicle.varying_lines)


def _flat_frames(vehicle: SwitchedVehicle, lines: Iterable[ReplayedLine]) -> Iterator[Fault]:
    for line in (line for line in lines if line.name in _PLANES and vehicle.is_sound(line)):
        fields, outcome = _PLANES[line.name]
        nodes = vehicle.nodes_of(line, *fields)
        if len(nodes) == 3 and not _spans_a_plane([vehicle.position(index) for index in nodes]):
            names = "{}, {} and {}".format(*(line[field] for field in fields))
            cause = "repeat a node" if len(set(nodes)) < 3 else "lie on one line"
            is_harmless = line.name == "cab" and len(set(nodes)) == 3
            message = f"the nodes {names} {cause}, so {outcome}"
            yield Fault(codes.FLAT_FRAME, line, message, severity="note" if is_harmless else None)


def check_forsets(vehicle: SwitchedVehicle) -> Iterator[Fault]:
    for flexbody in vehicle.rows("flexbodies"):
        forsets = [line for line in flexbody.attached if line.name == "forset"]
        ranges = [bounds for line in forsets for bounds in line["ranges"]]
        if not ranges or any(not first <= last < vehicle.numbering.total for first, last in ranges):
            continue  # Other rules say what is wrong with these.
        nodes = list(dict.fromkeys(vehicle.flexbody_nodes(flexbody)))
        if not _spans_a_plane([vehicle.position(index) for index in nodes]):
            cause = f"has only {len(nodes)} node{'s' * (len(nodes) != 1)}" if len(nodes) < 3 else "lies on one line"
            message = f"the forset {cause}, and each vertex needs three that span a plane, so the game binds the mesh to node 0"
            yield Fault(codes.FLAT_FORSET, forsets[0], message)


def _spans_a_plane(points: Sequence[Vector]) -> bool:
    """Also true of points that are not finite, which another rule reports."""
    arms = (point.minus(points[0]) for point in points)
    first = next((arm for arm in arms if arm.length != 0), None)
    return first is not None and any(
        not first.cross(arm).length <= _LEAST_SINE * first.length * arm.length for arm in arms
    )


def check_texcoords(replay: Replay) -> Iterator[Fault]:
    """A submesh with none at all is only there to collide or to float."""
    for submesh in replay.all("submesh"):
        mapped = {line["node"] for line in submesh.attached if line.name == "texcoords"}
        for line in (line for line in submesh.attached if line.name == "cab") if mapped else ():
            missing = [field for field in _PLANES["cab"][0] if line[field] not in mapped]
            if missing:
                message = f"node {line[missing[0]]} has no texcoord in this submesh, so the game draws that corner at the vehicle's first"
                # With no corner mapped, nothing is drawn.
                yield Fault(codes.NO_TEXCOORD, line, message, missing[0], severity="note" if missing[2:] else None)
