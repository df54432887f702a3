"""What every form must do."""

from rigform.converters import diff
from rigform.schemas import RigformError
from tests.contract.registered import WORKSPACE, every_form, held_by, written


@every_form
def test_what_it_writes_is_recognised_and_reads_back(form):
    for document, content in held_by(form):
        copy = WORKSPACE.loads(content, form=form.name, kind=document.kind)
        copy.version = document.version
        assert diff(document, copy) == []
        assert written(WORKSPACE.loads(content, kind=document.kind), None) == content


@every_form
def test_a_folder_run_takes_its_files(form, tmp_path):
    plain = []  # Plain data is taken only on request.
    for number, (document, content) in enumerate(held_by(form)):
        (path := tmp_path / f"{number}{form.extension_of(document)}").write_bytes(content)
        plain += [str(path)] * (document.kind == "data")
    results = WORKSPACE.batch("validate", tmp_path)
    assert results
    assert [result.file for result in results if result.is_passed_over] == plain


@every_form
def test_a_file_that_is_cut_short_is_read_or_refused_by_name(form, tmp_path):
    (_, content), *_ = held_by(form)
    path, refused = tmp_path / "cut", 0
    for length in range(0, len(content), len(content) // 20 + 1):
        path.write_bytes(content[:length])
        try:
            WORKSPACE.load(path, form=form.name)
        except RigformError as error:
            refused += 1
            assert error.findings[0].file == str(path)
    assert refused
