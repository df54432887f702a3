"""A real server, as an editor sees it."""

import asyncio
import sys
from contextlib import asynccontextmanager
from functools import wraps

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pytest_lsp import client_capabilities, make_test_lsp_client

from rigform.cli.lsp.diagnostics import MOST_DIAGNOSTICS
from tests.converters.kinds.support import PROJECT
from tests.support import SAMPLES, run, write

TRUCK = (SAMPLES / "flatbed.truck").read_text()
FIRST_BEAM = TRUCK.splitlines().index("beams") + 1
WAITING_PLUGIN = """
import pathlib, time
from rigform.schemas import Rule

def check(document):
    if document.data["title"].startswith("Huge"):
        (busy := pathlib.Path("busy")).touch()
        for _ in range(1000):
            time.sleep(0.02 * busy.exists())
        busy.unlink(missing_ok=True)
    return ()

def register(registry):
    registry.add_rule(Rule("waiting", "note", "Waits.", check=check))
"""


def with_beam(row):
    return TRUCK.replace("\nbeams\n", f"\nbeams\n{row}\n", 1)


class Editor:
    def __init__(self, client, folder):
        self.client, self.folder, self.published = client, folder, asyncio.Queue()
        self._version = 0

    def file(self, name):
        return types.TextDocumentIdentifier((self.folder / name).as_uri())

    def open(self, name, text, language="plaintext"):
        item = types.TextDocumentItem(self.file(name).uri, language, 0, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def change(self, name, text):
        self._version += 1
        file = types.VersionedTextDocumentIdentifier(self._version, self.file(name).uri)
        changes = [types.TextDocumentContentChangeWholeDocument(text)]
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(file, changes))

    async def diagnostics(self):
        return list((await self.published.get()).diagnostics)

    async def check(self, *file):
        self.open(*file)
        return [(one.code, *corners(one.range)) for one in await self.diagnostics()]

    async def hover(self, name, *position):
        return await self.client.text_document_hover_async(
            types.HoverParams(self.file(name), types.Position(*position))
        )


def corners(span):
    return span.start.line, span.start.character, span.end.line, span.end.character


def applied(text, edits):
    """For text whose characters each take one unit."""
    lines = text.splitlines(keepends=True)
    for edit in reversed(edits):
        start, end = (sum(map(len, lines[: at.line])) + at.character for at in (edit.range.start, edit.range.end))
        text = text[:start] + edit.new_text + text[end:]
    return text


@asynccontextmanager
async def editor_in(folder, *flags, encoding="utf-16"):
    client = make_test_lsp_client()
    editor = Editor(client, folder)
    client.protocol.fm.features[types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS] = lambda told: editor.published.put_nowait(
        told
    )
    await client.start_io(sys.executable, "-m", "rigform.cli", "lsp", *map(str, flags), cwd=folder)
    capabilities = client_capabilities("visual-studio-code")
    capabilities.general = types.GeneralClientCapabilities(position_encodings=[encoding])
    try:
        async with asyncio.timeout(120):
            await client.initialize_session(types.InitializeParams(capabilities))
            yield editor
    finally:
        await client.shutdown_session()
        await client.stop()


def with_server(test):
    return pytest.mark.slow(wraps(test)(lambda **fixtures: asyncio.run(test(**fixtures))))


def test_without_the_extra_the_message_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygls", None)
    result = run("lsp")
    assert (result.status, ".[lsp]" in result.stderr) == (2, True)


@with_server
async def test_diagnostics_follow_the_text_in_every_form(tmp_path):
    async with editor_in(tmp_path) as editor:
        clean = await editor.check("a.truck", TRUCK)
        editor.change("a.truck", with_beam("0, 999"))
        fault = next(one for one in await editor.diagnostics() if one.code == "unknown-node")
        assert (corners(fault.range), fault.severity) == (
            (FIRST_BEAM, 3, FIRST_BEAM, 6),
            types.DiagnosticSeverity.Error,
        )
        editor.change("a.truck", TRUCK)
        assert len(await editor.diagnostics()) == len(clean)

        cape = (SAMPLES / "cape.yaml").read_text()
        assert await editor.check("a.yaml", cape.replace("0.3", "soft")) == [("wrong-type", 9, 25, 9, 29)]
        assert [found[1] for found in await editor.check("half.yaml", cape + "        Drag: {val")] == [10]
        assert [found[1] for found in await editor.check("a.json", '{"rigform": 1,\n"kind": }')] == [1]
        skin = (SAMPLES / "skin-16.22.rito").read_text()
        assert [found[1] for found in await editor.check("a.py", skin.replace("0.6", "?"))] == [25]
        assert await editor.check("a.addonpart", "addonpart_name a\nprops\n1, 2\n") != []
        assert await editor.check("package.json", '{"name": ') == []
        assert "unknown-node" in str(await editor.check("Untitled-1", with_beam("0, 999"), "truck"))
        assert await editor.hover("half.yaml", 9, 10) is None

        editor.client.text_document_did_close(types.DidCloseTextDocumentParams(editor.file("a.yaml")))
        assert await editor.diagnostics() == []


@with_server
async def test_it_has_the_settings_plugins_and_kinds_of_the_other_commands(tmp_path):
    kind = tmp_path / "weapon.kind.yaml"
    kind.write_text((SAMPLES / kind.name).read_text())
    (tmp_path / "rigform.toml").write_text('kinds = ["weapon.kind.yaml"]\nignore = ["unknown-node"]\n')
    (tmp_path / "loud.py").write_text(
        "from rigform.schemas import Rule\n"
        "def check(document):\n    print('Content-Length: 9\\r\\n\\r\\n')\n    yield '/data/title', 'hello'\n"
        "def register(registry):\n    registry.add_rule(Rule('loud', 'note', 'Loud.', check=check, kinds=('truck',)))\n"
    )
    async with editor_in(tmp_path, "--plugin", "loud.py") as editor:
        assert await editor.check("a.weapon.yaml", "format: 3\nname: [5]\n") == [("wrong-type", 1, 6, 1, 9)]
        kind.write_text(kind.read_text().replace("name: {type: string}", "name: {}"))
        editor.client.text_document_did_save(types.DidSaveTextDocumentParams(editor.file(kind.name)))
        assert await editor.diagnostics() == []
        codes = {found[0] for found in await editor.check("a.truck", with_beam("0, 999"))}
        assert "loud" in codes and "unknown-node" not in codes


@with_server
@pytest.mark.parametrize(("encoding", "width"), [("utf-8", 6), ("utf-16", 3), ("utf-32", 2)])
async def test_positions_count_the_editors_units_and_lines(tmp_path, encoding, width):
    text = "\ufeffA\x0c\u2028\ud83d\r\n;" + "x" * 2500 + "\nnodes2\né😀, 0, 0, 0\r\nbeams\né😀, gone\n"
    async with editor_in(tmp_path, encoding=encoding) as editor:
        assert ("unknown-node", 5, width + 2, 5, width + 6) in await editor.check("a.truck", text)
        assert corners((await editor.hover("a.truck", 5, width + 2)).range) == (5, width + 2, 5, width + 6)
        assert corners((await editor.hover("a.truck", 5, width - 1)).range) == (5, 0, 5, width)
        assert await editor.hover("a.truck", 5, 999) is await editor.hover("a.truck", 999, 0) is None


@with_server
async def test_a_burst_is_checked_once_and_a_long_check_holds_up_no_other(tmp_path):
    (tmp_path / "waiting.py").write_text(WAITING_PLUGIN)
    async with editor_in(tmp_path, "--plugin", "waiting.py") as editor:
        await editor.check("a.truck", TRUCK)
        for number in range(980, 1000):
            editor.change("a.truck", with_beam(f"0, {number}"))
        found = await editor.diagnostics()
        if sys.platform == "win32" and "no node 999" not in str(found):  # Its clock is too coarse for the first pause.
            found = await editor.diagnostics()
        assert any("no node 999" in one.message for one in found)

        editor.open("huge.truck", "Huge" + with_beam("\n".join(f"0, {number}" for number in range(1000, 2100))))
        while not (tmp_path / "busy").exists():
            await asyncio.sleep(0.02)
        editor.change("a.truck", TRUCK)
        assert await editor.diagnostics() == []
        assert (tmp_path / "busy").exists()
        (tmp_path / "busy").unlink()
        *shown, last = await editor.diagnostics()
        assert (len(shown), "more are left out" in last.message) == (MOST_DIAGNOSTICS, True)


@with_server
async def test_a_node_is_found_and_renamed(tmp_path):
    text = "Cart\nnodes\n0, 0, 0, 0\nnodes2\ntip ,  1, 0, 0\nbeams\n0,   tip\n0, \n"
    async with editor_in(tmp_path) as editor:
        editor.open("a.truck", text)
        client, place = editor.client, {"text_document": editor.file("a.truck"), "position": types.Position(6, 6)}
        (definition,) = await client.text_document_definition_async(types.DefinitionParams(**place))
        assert corners(definition.range) == (4, 0, 4, 3)
        asked = types.ReferenceParams(context=types.ReferenceContext(include_declaration=True), **place)
        assert [one.range.start.line for one in await client.text_document_references_async(asked)] == [4, 6]
        assert corners(await client.text_document_prepare_rename_async(types.PrepareRenameParams(**place))) == (
            6,
            5,
            6,
            8,
        )
        edit = await client.text_document_rename_async(types.RenameParams(new_name="top", **place))
        edits = edit.document_changes[0].edits
        assert (applied(text, edits), [one.new_text for one in edits]) == (text.replace("tip", "top"), ["o", "o"])
        with pytest.raises(JsonRpcException, match="cannot be a node's name"):
            await client.text_document_rename_async(types.RenameParams(new_name="beams", **place))

        outline = await client.text_document_document_symbol_async(types.DocumentSymbolParams(place["text_document"]))
        assert [(one.name, one.detail) for one in outline] == [(name, "1 row") for name in ("nodes", "nodes2", "beams")]
        place["position"] = types.Position(7, 3)
        assert [one.label for one in await client.text_document_completion_async(types.CompletionParams(**place))] == [
            "tip"
        ]
        found = await client.text_document_signature_help_async(types.SignatureHelpParams(**place))
        (signature,) = found.signatures
        assert signature.label[slice(*signature.parameters[found.active_parameter].label)] == "node_b"


@with_server
async def test_the_fix_of_a_plugins_rule_is_an_action(tmp_path):
    text = "Rig\nnodes\n0, 0, -0.5, 0\n"
    async with editor_in(tmp_path, "--plugin", SAMPLES / "studio_plugin.py") as editor:
        editor.open("a.truck", text)
        place = types.Range(*[types.Position(2, 7)] * 2)
        asked = types.CodeActionParams(editor.file("a.truck"), place, types.CodeActionContext([]))
        (action,) = await editor.client.text_document_code_action_async(asked)
        assert action.title == "Lift it to the ground (unsafe)"
        assert applied(text, action.edit.document_changes[0].edits) == "Rig\nnodes\n0, 0, 0, 0\n"


@with_server
async def test_fixes_and_formatting_are_those_of_the_commands(tmp_path):
    text = with_beam("0, -21\n1, -21\n2, 23.0").replace("\nshocks\n", "\nshock\n")
    (tmp_path / "a.truck").write_text(text, newline="")
    async with editor_in(tmp_path) as editor:

        async def actions(name, text, line, column, **context):
            place = types.Range(*[types.Position(line, column)] * 2)
            asked = types.CodeActionParams(editor.file(name), place, types.CodeActionContext([], **context))
            found = await editor.client.text_document_code_action_async(asked)
            return [(one.title, applied(text, one.edit.document_changes[0].edits)) for one in found]

        async def formatted(name, text):
            asked = types.DocumentFormattingParams(editor.file(name), types.FormattingOptions(4, True))
            return applied(text, await editor.client.text_document_formatting_async(asked) or [])

        editor.open("a.truck", text)
        ((title, result),) = await actions("a.truck", text, FIRST_BEAM + 2, 4)
        assert ("unsafe" in title, result) == (False, text.replace("2, 23.0", "2, 23"))
        ((_, result),) = await actions("a.truck", text, FIRST_BEAM + 1, 4)
        assert "\n1, 21\n" in result
        ((title, result),) = await actions("a.truck", text, text.splitlines().index("shock"), 1)
        assert ("unsafe" in title, result) == (True, text.replace("\nshock\n", "\nshocks\n"))
        assert await actions("a.truck", text, 1, 0) == []
        ((_, result),) = await actions("a.truck", text, 1, 0, only=["source.fixAll"])
        assert result == run("fix", tmp_path / "a.truck").text != text
        assert await formatted("a.truck", text) == run("fmt", tmp_path / "a.truck").text != text

        jolt = (SAMPLES / "car.jolt.yaml").read_text() + "# The end.\n"
        editor.open("a.yaml", typo := jolt.replace("castType", "castTyp"))
        assert [result for _, result in await actions("a.yaml", typo, 12, 14)] == [jolt]
        skin = (SAMPLES / "skin-16.22.rito").read_text()
        editor.open("a.rito", untidy := skin.replace("    ", " "))
        assert await formatted("a.rito", untidy) == skin
        editor.change("a.rito", untidy[:-9])
        assert await formatted("a.rito", untidy[:-9]) == untidy[:-9]


@with_server
async def test_references_are_checked_completed_and_followed(tmp_path):
    write({tmp_path / name: content for name, content in PROJECT.items()})
    async with editor_in(tmp_path, "--with", "items") as editor:
        assert await editor.check("a.recipe.yaml", "inputs: [iron, wo]\n") == [("dangling-reference", 0, 15, 0, 17)]
        asked = types.CompletionParams(editor.file("a.recipe.yaml"), types.Position(0, 17))
        assert [one.label for one in await editor.client.text_document_completion_async(asked)] == ["iron", "wood"]
        asked = types.DefinitionParams(editor.file("a.recipe.yaml"), types.Position(0, 10))
        found = await editor.client.text_document_definition_async(asked)
        assert [(one.uri, corners(one.range)) for one in found] == [
            (editor.file("items/iron.item.json").uri, (0, 16, 0, 22))
        ]
        (tmp_path / "items/wo.item.yaml").write_text("v: 2\nid: wo\n")
        editor.change("a.recipe.yaml", "inputs: [wo]\n")
        assert await editor.diagnostics() == []
