import sys

import h5py
import polars as pl
import pytest
import xlsxwriter

from atlas.errors import LimitError
from atlas.trials import Trials, read_trials, source

TEXT = (
    "subject,session,trial,choice,reward,tone\n007,9,1,L,1,0.5\n007,9,2,,,-1.25\n007,10,1,R,0,2\n"
)
ROWS = [("007", "9", 1, 0, 1, 0.5), ("007", "9", 2, None, None, -1.25), ("007", "10", 1, 1, 0, 2)]
HEADER, *LINES = TEXT.splitlines()
FRAME = pl.read_csv(TEXT.encode(), schema_overrides={"subject": pl.String})
SPELLINGS = {
    "plain": TEXT,
    "semicolons": TEXT.replace(",", ";"),
    "decimal commas": TEXT.replace(",", ";").replace(".", ","),
    "tabs": TEXT.replace(",", "\t"),
    "spaces": TEXT.replace(",", ", "),
    "spaces and quotes": "\n".join(
        ", ".join(f'"{cell}"' for cell in line.split(",")) for line in TEXT.splitlines()
    ),
    "bom and crlf": "\ufeff" + TEXT.replace("\n", "\r\n"),
    "blank rows": "\n" + TEXT.replace("\n", "\n\n,,,,,\n"),
    "title": 'Choice, by a 5" screen\nsubject,007\n\n' + TEXT,
    "excel hint": "sep=;\n" + TEXT.replace(",", ";"),
    "trailing commas": "\n".join([HEADER, *(line + "," for line in LINES)]),
    "saved index": "\n".join(["," + HEADER, *(f"{n},{line}" for n, line in enumerate(LINES))]),
    "joined files": "\n".join([HEADER, LINES[0], "# second part", HEADER, *LINES[1:]]),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_text(read, spelling):
    assert read(SPELLINGS[spelling]).frame.rows() == ROWS


def test_blank_rows_when_nothing_else_marks_a_missed_trial(read):
    assert read("choice,reward\nL,1\n,\n\nR,0\n,\n").choices.tolist() == [0, -1, 1]
    assert read("choice\nL\n\nR\n\n").choices.tolist() == [0, -1, 1]


def test_shifted_cells(read, refusal):
    refusal(lambda: read("tone,choice\n1,0\n0,5,1\n"), "Line 3", "more cells")
    refusal(lambda: read("tone,choice\n1,0\n0,5,,1\n"), "Line 3", "more cells")


def test_quotes(read, refusal):
    assert read('choice,note\nL,"a, ""b"""\n').frame["note"].to_list() == ['a, "b"']
    refusal(lambda: read('choice,note\nL,a\nL,5" screen\nR,b\n'), "Line 3", "quote")


def test_other_encodings(write, refusal):
    path = write("subject,choice\nZoé,L\n", encoding="cp1252")
    refusal(lambda: read_trials(path), "UTF-8", "--encoding")
    assert read_trials(path, encoding="cp1252").name == "Zoé"


def test_every_format_gives_the_same_trials(read, tmp_path):
    FRAME.write_parquet(tmp_path / "a[1].parquet")
    FRAME.write_excel(tmp_path / "a.xlsx", position="B4")
    assert read_trials(tmp_path / "a[1].parquet") == read(TEXT)
    assert read_trials(tmp_path / "a.xlsx") == read(TEXT)
    assert Trials.from_frame(FRAME.lazy()) == read(TEXT)


def test_sheets(tmp_path, refusal):
    path = tmp_path / "book.xlsx"
    with xlsxwriter.Workbook(path) as book:
        book.add_worksheet("empty")
        book.add_worksheet("notes").write("A1", "Weighed daily")
        for name in ("m1", "m2"):
            sheet = book.add_worksheet(name)
            sheet.write_column("A1", ["Title", None, "choice", 0, 1])
            sheet.write_column("B3", ["tone", 1 / 3, 1e-12])
    refusal(lambda: read_trials(path), "'m1', 'm2'", "--sheet")
    refusal(lambda: read_trials(path, sheet="m3"), "'m3'", "'notes'")
    assert read_trials(path, sheet="m2").column("tone").tolist() == [1 / 3, 1e-12]
    assert read_trials(path, sheet="all").subjects == ["m1", "m2"]


@pytest.fixture
def nwb(tmp_path):
    with h5py.File(tmp_path / "a.nwb", "w") as file:
        file["session_start_time"] = "2024-03-01T08:51:32.5-08:00"
        file["general/subject/subject_id"] = "007"
        table = {"id": [0, 1], "choice": ["right", "left"], "licks": [1, 2], "licks_index": [2, 2]}
        for name, values in table.items():
            file[f"intervals/trials/{name}"] = values
    return tmp_path / "a.nwb"


def test_nwb(nwb):
    assert read_trials(nwb).frame.rows() == [
        ("007", "2024-03-01T08:51:32", 1, 1, None, 0),
        ("007", "2024-03-01T08:51:32", 2, 0, None, 1),
    ]


def test_nwb_without_its_extra(nwb, monkeypatch, refusal):
    monkeypatch.setitem(sys.modules, "h5py", None)
    refusal(lambda: read_trials(nwb), "pip install h5py")


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet", "nwb", "pkl", "npz"])
@pytest.mark.parametrize("text", ["", "choice\n", "\0\1\2", 'choice,x\n"L,1\nR,2\n'])
def test_broken_files(write, refusal, suffix, text):
    refusal(lambda: read_trials(write(text, f"bad.{suffix}")), f"bad.{suffix}")


def test_wrong_paths(tmp_path, refusal):
    refusal(lambda: read_trials(tmp_path / "absent.csv"), "does not exist")
    refusal(lambda: read_trials(tmp_path), "folder")
    refusal(lambda: read_trials([]), "none")
    refusal(lambda: read_trials(FRAME), "from_frame")


def test_size_limit(tmp_path, nwb, monkeypatch):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(source.MAX_BYTES + 1)
    with pytest.raises(LimitError, match="limit is 500 MB"):
        read_trials(tmp_path / "huge.csv")
    pl.DataFrame({"choice": [0] * 10_000}).write_parquet(tmp_path / "packed.parquet")
    monkeypatch.setattr(source, "MAX_BYTES", 10_000)
    with pytest.raises(LimitError, match="Unpacked"):
        read_trials(tmp_path / "packed.parquet")
    monkeypatch.setattr(source, "MAX_BYTES", 10)
    with pytest.raises(LimitError):
        read_trials(nwb)
