import json

from rigform.converters import dumps, loads
from rigform.schemas import Document
from rigform.schemas.truck.extensions import EXTENSIONS
from rigform.schemas.truck.lines import body_lines
from tests.support import CORPUS, SAMPLES, corpus_files, run

CORPUS_TRUCKS = corpus_files("truck/files/**/*")
SAMPLE_TRUCKS = sorted(path for path in SAMPLES.iterdir() if path.suffix in EXTENSIONS)
EVERY_KEYWORD = SAMPLES.parent / "tests/converters/truck/every_keyword.truck"
PROP = "props\n0,1,2,0,0,0,0,0,0,a.mesh\n"
FLEXBODY = "flexbodies\n0,1,2,0,0,0,0,0,0,a.mesh\n"


def expected_for(path):
    name = path.relative_to(CORPUS / "truck/files")
    return json.loads((CORPUS / "truck/expected" / f"{name}.json").read_bytes())


def is_real(path):
    return path.parent.name not in ("manual-fragments", "reports")


def read(body, **options):
    return loads(f"Title\n{body}\n", form="truck", **options)


def entries(document):
    return [{key: value for key, value in line.entry.items() if key != "rows"} for line in body_lines(document.data)]


def last_entry(body):
    return entries(read(body))[-1]


def truck(*body, **data):
    return Document("truck", None, {"title": "Title", **data, "body": list(body)})


def block(keyword, *rows):
    return {"keyword": keyword, "rows": list(rows)}


def body_text(document, findings=None):
    handler = None if findings is None else findings.append
    return dumps(document, "truck", on_finding=handler).decode().split("\n", 1)[1].removesuffix("\n")


def resolve(source, *flags):
    """The data of `export resolved`, for a path or for text."""
    result = run("export", "resolved", *(["-"] if isinstance(source, str) else [source]), *flags, stdin=str(source))
    assert result.status == 0, result.stderr
    return json.loads(result.stdout)["data"]


def plain_beams(data, *fields):
    return [tuple(beam[field] for field in fields) for beam in data["beams"] if beam["keyword"] == "beams"]
