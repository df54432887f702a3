"""A small valid companion of each kind."""

_GUID = "the-guid-of-your-truck"

STARTERS = {
    "addonpart": f"""addonpart_name "Roof beacon"
addonpart_guid "{_GUID}"

props
0, 1, 2, 0.5, 0.5, 0, 90, 0, 0, beacon.mesh
""",
    "skin": f"""Chrome
{{
guid = {_GUID}
replaceMaterial = tracks/semi, tracks/Chrome
}}
""",
    "tuneup": f"""Without the first prop
{{
guid = {_GUID}
force_remove_prop = 0
}}
""",
}
