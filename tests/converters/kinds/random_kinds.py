"""Random kinds, which are grown forwards here, while rigform derives their older versions backwards.

A field keeps its identity through every change, and so does each of its sample values. That tells what a migrated
document must hold, without a second migration engine.
"""

import random
from copy import deepcopy
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import count

from tests.converters.kinds.support import record, ref

VERSIONS = "1234"
ROLES = ("Thing", "Child", "Item", "Cat", "Dog", "Rope", "Coin")
SORT, SIGN = "sort", "sign"
PLUGIN = """
def flip(found, report):
    found.values["sign"] = -found.values["sign"]

def register(registry):
    registry.add_step("flip", flip)
"""
SCALARS = [
    ({"type": "integer", "minimum": 0}, [7, 0, 1, 150]),
    ({"type": "number"}, [0.5, 2, -1.25, 0.001]),
    ({"type": "string"}, ["12", "a", "true"]),
    ({"type": "boolean"}, [True, False]),
    ({"enum": ["x", "y", "z"]}, ["x", "y", "z"]),
]


@dataclass
class Field:
    identity: object
    schema: dict
    samples: dict
    """By its meaning, each value."""
    default: object = None
    """A meaning."""
    is_required: bool = False

    def rule(self):
        return self.schema | ({} if self.default is None else {"default": self.samples[self.default]})

    def meaning_of(self, value):
        (meaning,) = (
            key for key, one in self.samples.items() if (one, repr(one).isalpha()) == (value, repr(value).isalpha())
        )
        return meaning


@dataclass
class State:
    """A kind at one version. Types go by their roles, and the fields that hold objects by their first names."""

    fields: dict = field(default_factory=lambda: {role: {} for role in ROLES})
    names: dict = field(default_factory=lambda: {role: role for role in ROLES})
    keys: dict = field(default_factory=lambda: {key: key for key in ("child", "items", "named", "pet", "heir")})
    override: tuple = (None, None)
    """A field of Item, and the default that its heir gives it."""

    def place_of(self, identity):
        return next((role, key) for role in ROLES for key, one in self.fields[role].items() if one.identity == identity)

    def default_of(self, one, *, is_heir):
        return self.override[1] if is_heir and one.identity == self.override[0] else one.default


@dataclass
class Instance:
    role: str
    given: dict
    """By a field's identity, its meaning."""
    holds: dict
    is_heir: bool = False
    has_tag: bool = True


class RandomKind:
    def __init__(self, seed):
        self.chance, self._serial = random.Random(seed), count()
        self.changes, self.states, self._now = [], {}, State()
        self.is_tag_required, self._tests_bounds = self.chance.random() < 0.7, self.chance.random() < 0.5
        self._now.fields["Thing"][SORT] = self._scalar(SORT, is_required=self.chance.random() < 0.5)
        self._rope = next(iter(self._now.fields["Thing"][SORT].samples))
        self._now.fields["Item"][SIGN] = Field(SIGN, {"type": "integer"}, {"up": 1, "down": -1}, is_required=True)
        for role in ROLES * 2:
            self._add(role)
        verbs = [self._add, self._remove, self._rename, self._move, self._rename_holder, self._rename_type, self._call]
        verbs += [self._replace, self._compute] * 2
        for version in VERSIONS:
            for _ in range(0 if version == "1" else self.chance.randint(0, 6)):
                role = self.chance.choice([*ROLES, "Thing", "Rope"])
                name, change = self._now.names[role], self.chance.choice(verbs + [self._change] * 4)(role)
                for one in change if isinstance(change, list) else filter(None, [change]):
                    subject = {} if "rename-type" in one else {"type": name}
                    self.changes.append({"version": version, **subject, **one})
            self.states[version] = deepcopy(self._now)
        self._override_a_default()

    def _scalar(self, identity, *, is_required, needs_default=False):
        schema, values = self.chance.choice(SCALARS)
        samples = {next(self._serial): value for value in values}
        default = self.chance.choice(list(samples)) if needs_default or self.chance.random() < 0.7 else None
        return Field(identity, schema, samples, default, is_required)

    def _free_name(self, role):
        """Few names, so that they come back, and types share them."""
        return self.chance.choice(
            [name for name in "abcdefghijklmnopqrstuvwxyz" if name not in self._now.fields[role]][:3]
        )

    def _any_key(self, role, *but):
        keys = [key for key, one in self._now.fields[role].items() if one.identity not in (SIGN, *but)]
        return self.chance.choice(keys) if keys else None

    def _add(self, role):
        is_required, key = self.chance.random() < 0.2 and role != "Child", self._free_name(role)
        self._now.fields[role][key] = self._scalar(
            next(self._serial), is_required=is_required, needs_default=is_required
        )
        return {"add": key}

    def _remove(self, role):
        if key := self._any_key(role, SORT):
            old = self._now.fields[role].pop(key)
            return {"remove": key, "was": old.rule(), "required": old.is_required}
        return None

    def _rename(self, role):
        if key := self._any_key(role):
            new = self._free_name(role)
            self._now.fields[role][new] = self._now.fields[role].pop(key)
            return {"rename": key, "to": new}
        return None

    def _rename_holder(self, role):
        key = self.chance.choice(list(self._now.keys))
        old, self._now.keys[key] = self._now.keys[key], f"{key}{next(self._serial)}"
        return {
            "type": self._now.names["Item" if key == "named" else "Thing"],
            "rename": old,
            "to": self._now.keys[key],
        }

    def _rename_type(self, role):
        old, self._now.names[role] = self._now.names[role], f"{role}{next(self._serial)}"
        return {"rename-type": old, "to": self._now.names[role]}

    def _call(self, role):
        sign = self._now.fields["Item"][SIGN]
        sign.samples = {meaning: -value for meaning, value in sign.samples.items()}
        return {"type": self._now.names["Item"], "call": "flip", "back": "flip"}

    def _move(self, role):
        source, target = self.chance.sample(["Thing", "Child"], 2)
        if not (key := self._any_key(source)) or self._now.fields[source][key].is_required:
            return None
        new, child = self._free_name(target), self._now.keys["child"]
        self._now.fields[target][new] = self._now.fields[source].pop(key)
        places = (key, f"{child}.{new}") if source == "Thing" else (f"{child}.{key}", new)
        return {"type": self._now.names["Thing"], "move": places[0], "to": places[1]}

    def _replace(self, role):
        """A new field holds the value in a list. No change could say what the heir of Item had for the old one."""
        if role == "Item" or not (key := self._any_key(role, SORT)):
            return None
        new, old = self._free_name(role), self._now.fields[role].pop(key)
        samples = {meaning: [one] for meaning, one in old.samples.items()}
        self._now.fields[role][new] = replace(old, schema={"type": "array", "items": old.schema}, samples=samples)
        removal = {"remove": key, "was": old.rule(), "required": old.is_required, "down": f"{new}[0]"}
        return [{"add": new, "up": f"[{key}]"}, removal]

    def _compute(self, role):
        if not (key := self._any_key(role)):
            return None
        old = self._now.fields[role][key]
        if "enum" in old.schema:
            up, down = "[value]", "value[0]"
            schema, image = {"enum": [[one] for one in old.schema["enum"]]}, lambda one: [one]
        elif old.schema["type"] == "number" and old.identity != SORT:
            up, down = "value * 3 + 0.1", "(value - 0.1) / 3"
            schema, image = old.schema, lambda one: float(Decimal(str(one)) * 3 + Decimal("0.1"))
        else:
            return None
        samples = {meaning: image(one) for meaning, one in old.samples.items()}
        self._now.fields[role][key] = replace(old, schema=schema, samples=samples)
        return {"change": key, "was": old.rule(), "up": up, "down": down}

    def _change(self, role):
        if not (key := self._any_key(role)):
            return None
        old, roll = self._now.fields[role][key], self.chance.random()
        sort = old.schema.get("type")
        if sort in ("integer", "number") and roll < 0.6:
            scale = self.chance.choice([0.01, 1000, 0.5, -2])
            schema, how = {"type": "number"}, {"scale": scale}
            samples = {meaning: float(Decimal(str(one)) * Decimal(str(scale))) for meaning, one in old.samples.items()}
        elif "enum" in old.schema and roll < 0.7:
            images = self.chance.sample([0, 1, 2, "x", "y"], len(old.samples))
            schema, samples = {"enum": images}, dict(zip(old.samples, images, strict=True))
            how = {"values": [{"from": old.samples[meaning], "to": samples[meaning]} for meaning in samples]}
        elif sort != "array" and roll < 0.8 and self.chance.random() < 0.4:
            schema, how = {"type": "array", "items": old.schema}, {"wrap": "list"}
            samples = {meaning: [one] for meaning, one in old.samples.items()} | {next(self._serial): []}
        elif sort == "boolean":
            schema, how, samples = {"enum": [0, 1]}, {}, {meaning: int(one) for meaning, one in old.samples.items()}
        elif sort == "integer" and not (old.identity == SORT and self._tests_bounds):
            schema, how = {"type": "string", "minLength": 1}, {}
            samples = {meaning: str(one) for meaning, one in old.samples.items()} | {next(self._serial): "many"}
        elif sort == "string" and old.identity != SORT:
            schema, how = {"type": "integer"}, {}
            samples = {meaning: int(one) for meaning, one in old.samples.items() if one.isdecimal()}
        else:
            schema, how, samples = old.schema, {}, old.samples
        default = (
            old.default if old.default in samples and self.chance.random() < 0.6 else self.chance.choice(list(samples))
        )
        self._now.fields[role][key] = replace(old, schema=schema, samples=samples, default=default)
        return {"change": key, "was": old.rule(), **how}

    def _override_a_default(self):
        if key := self._any_key("Item"):
            chosen = self._now.fields["Item"][key]
            meaning = self.chance.choice(list(chosen.samples))
            for state in reversed(self.states.values()):
                if not any(
                    one.identity == chosen.identity and meaning in one.samples for one in state.fields["Item"].values()
                ):
                    break
                state.override = chosen.identity, meaning

    def schema(self, version):
        """As its author would have written it at that version."""
        state = self.states[version]
        names, keys = state.names, state.keys
        types = {
            role: record(*(key for key in own if own[key].is_required), **{key: one.rule() for key, one in own.items()})
            for role, own in state.fields.items()
        }
        for role in ("Cat", "Dog"):
            types[role]["properties"]["is"] = {"const": names[role]}
            types[role]["required"] += ["is"] * self.is_tag_required
        types["Item"]["properties"][keys["named"]] = {"type": "object", "additionalProperties": ref(names["Item"])}
        heir = {"allOf": [ref(names["Item"])]}
        if state.override[0] is not None:
            _, key = state.place_of(state.override[0])
            heir["properties"] = {key: {"default": state.fields["Item"][key].samples[state.override[1]]}}
        root = types.pop("Thing")
        root["properties"] |= {
            keys["child"]: ref(names["Child"]),
            keys["items"]: {"type": "array", "items": ref(names["Item"])},
            keys["pet"]: {"anyOf": [ref(names["Cat"]), ref(names["Dog"]), {"type": "null"}]},
            keys["heir"]: heir,
            "spec": {"type": "object"},
        }
        branches = {
            word: {"properties": {"spec": ref(names[role])}} for word, role in (("then", "Rope"), ("else", "Coin"))
        }
        defs = {names[role]: one for role, one in types.items()}
        return {"title": names["Thing"], **root, "if": self._test(state), **branches, "$defs": defs}

    def _test(self, state):
        role, key = state.place_of(SORT)
        value = state.fields[role][key].samples[self._rope]
        rule = {"const": value}
        if self._tests_bounds and state.fields[role][key].schema.get("type") == "number":
            rule = {"minimum": value, "maximum": value}
        test = {"properties": {key: rule}, "required": [key]}
        return (
            {"properties": {state.keys["child"]: test}, "required": [state.keys["child"]]} if role == "Child" else test
        )

    def instance(self, version, role="Thing", depth=0, *, is_heir=False):
        state, chance, given, holds = self.states[version], self.chance, {}, {}
        for one in (
            one for own in ([role, "Child"] if role == "Thing" else [role]) for one in state.fields[own].values()
        ):
            if one.is_required or one.identity == SORT or chance.random() < 0.5:
                default = state.default_of(one, is_heir=is_heir)
                given[one.identity] = (
                    default if default is not None and chance.random() < 0.5 else chance.choice(list(one.samples))
                )
        if role == "Thing":
            given[SORT] = chance.choice([self._rope, given[SORT]])
            holds["spec"] = self.instance(version, "Rope" if given[SORT] == self._rope else "Coin")
            holds["items"] = [self.instance(version, "Item") for _ in range(chance.randint(0, 2))]
            holds["pet"] = self.instance(version, chance.choice(["Cat", "Dog"]))
            holds["heir"] = self.instance(version, "Item", is_heir=True)
        if role == "Item" and depth < 2 and chance.random() < 0.3:
            holds["named"] = {"a/b": self.instance(version, "Item", depth + 1)}
        return Instance(role, given, holds, is_heir, self.is_tag_required or chance.random() < 0.7)

    def data(self, found, version):
        state = self.states[version]
        if isinstance(found, list):
            return [self.data(one, version) for one in found]
        if isinstance(found, dict):
            return {key: self.data(one, version) for key, one in found.items()}

        def values(role):
            return {
                key: one.samples[found.given[one.identity]]
                for key, one in state.fields[role].items()
                if one.identity in found.given
            }

        data = values(found.role) | {
            state.keys.get(key, key): self.data(one, version) for key, one in found.holds.items()
        }
        data |= {"is": state.names[found.role]} if found.role in ("Cat", "Dog") and found.has_tag else {}
        # Only a move says that a child which is left out stands for one with defaults.
        has_child = found.role == "Thing" and (values("Child") or not any("move" in one for one in self.changes))
        return deepcopy(data | ({state.keys["child"]: values("Child")} if has_child else {}))

    def meanings(self, found, data, version, path=()):
        """By the place of its object and its identity, what each field means in data that came from an instance."""
        state = self.states[version]
        if not isinstance(found, Instance):
            inner = found.items() if isinstance(found, dict) else enumerate(found)
            return {
                at: meant
                for key, one in inner
                for at, meant in self.meanings(one, data[key], version, (*path, key)).items()
            }
        holders = [(found.role, data), *[("Child", data.get(state.keys["child"], {}))] * (found.role == "Thing")]
        meanings = {
            (*path, one.identity): one.meaning_of(values[key])
            if key in values
            else state.default_of(one, is_heir=found.is_heir)
            for role, values in holders
            for key, one in state.fields[role].items()
        }
        for key, one in found.holds.items():
            meanings |= self.meanings(one, data[state.keys.get(key, key)], version, (*path, key))
        return meanings
