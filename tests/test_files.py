"""Files as people save them: each reads as the clean one does, or says what is unclear."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

import fuzzylab as fl

VALUES = [[5.5, 1200, 3], [2.25, 3400, 4], [5.1, 980, -2], [1.5, 150, 3]]
HEADER = "site,air,water,depth\n"
BODY = "A,5.5,1200,3\nB,2.25,3400,4\nC,5.1,980,-2\nD,1.5,150,3\n"
CLEAN = HEADER + BODY
BARE = "5.5,1200,3\n2.25,3400,4\n5.1,980,-2\n1.5,150,3\n"
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


def relabelled(labels, corner="site"):
    rows = (f"{label},{row}" for label, row in zip(labels, BARE.splitlines(True), strict=True))
    return f"{corner},air,water,depth\n" + "".join(rows)


@pytest.fixture
def file(tmp_path):
    def write(text, name="data.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write


SAME = {
    "clean": CLEAN,
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", "   "),
    "comma and space": CLEAN.replace(",", ", "),
    "chinese commas": CLEAN.replace(",", "，"),
    "semicolons": EUROPEAN,
    "spaces and decimal commas": EUROPEAN.replace(";", " "),
    "thousands": EUROPEAN.replace("1200", "1.200").replace("3400", "3 400"),
    "quoted thousands": CLEAN.replace("1200", '"1,200"'),
    "minus sign": CLEAN.replace("-2", "−2").replace("150", "１５０"),
    "title": "Table 2: readings, 2020\n\n" + CLEAN,
    "padded title": "Readings,,,\n,,,\n" + CLEAN,
    "title between spaces": "Readings taken at 4 sites in 2020\n" + CLEAN.replace(",", " "),
    "numpy header": "# " + CLEAN.replace(",", " "),
    "blank rows": CLEAN.replace("\n", "\n\n,,,\n"),
    "blank columns": "".join(f",{line.replace(',', ',,', 1)},\n" for line in CLEAN.splitlines()),
    "no corner": CLEAN.removeprefix("site,").replace(",", "\t"),
    "caption": "Table,2\n" + CLEAN,
    "units": HEADER + ",mg/m³,mg/L,m\n" + BODY,
    "units in brackets": HEADER + ",(index),(-),(feet)\n" + BODY,
    "units named": HEADER + "unit,1,1000,m\n" + BODY,
    "totals": CLEAN + "Total,14.35,5730,8\n",
    "totals first": HEADER + "合计,14.35,5730,8\n" + BODY,
    "mean": CLEAN + "Mean,3.59,1432.5,2\n",
    "note": CLEAN + "\nMeasured in spring\nSource: the agency\n",
    "code fence": f"```csv\n{CLEAN}```\n",
    "no corner between commas": CLEAN.removeprefix("site,"),
    "comments": "# Readings, by site, in spring, 2020\n# a, b, c, d\n" + CLEAN,
    "facts above": "Source,The agency\nLatitude,52.3\n\n" + CLEAN,
    "note with commas": CLEAN + "Source: the agency, spring survey\n",
    "long preamble": "# key: value\n" * 130 + CLEAN,
    "note with a number": CLEAN + "\nSource: Eurostat, 2020\nLast updated,2024\n",
    "column numbers": HEADER + "(1),(2),(3),(4)\n" + BODY,
    "header again": CLEAN.replace("C,", HEADER + "C,"),
    "labels last": "".join(
        f"{line.split(',', 1)[1]},{line.split(',')[0]}\n" for line in CLEAN.splitlines()
    ),
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_the_same_as_a_clean_file(file, text):
    expected = pd.DataFrame(VALUES, list("ABCD"), ["air", "water", "depth"], dtype=float)
    pd.testing.assert_frame_equal(fl.read_table(file(text)), expected, check_names=False)


@pytest.mark.parametrize(
    ("encoding", "labels"),
    [
        ("gbk", ["北京", "上海", "广州", "深圳"]),
        ("big5", ["臺北", "高雄", "臺中", "花蓮"]),
        ("cp1252", ["Köln", "Besançon", "Málaga", "Zürich"]),
        ("utf-16", ["北京", "Köln", "$5", "<b>"]),
        ("utf-8", ["NA", "None", "=1+1", "007"]),
    ],
)
def test_labels_come_as_typed(file, encoding, labels):
    assert fl.read_table(file(relabelled(labels), encoding=encoding)).index.tolist() == labels


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        (BARE, ["x1", "x2", "x3", "x4"]),
        (BODY, list("ABCD")),
        ("Readings\n" + BODY, list("ABCD")),
        ("air,water,depth\n" + BARE, ["x1", "x2", "x3", "x4"]),
        (relabelled([1998, 1983, 1997, 1972], "Year"), [1998, 1983, 1997, 1972]),
        (relabelled([7, 104, 33, 9], "Sample no."), [7, 104, 33, 9]),
        (relabelled([7, 104, 33, 9], "样品编号"), [7, 104, 33, 9]),
        (relabelled(range(4), ""), [0, 1, 2, 3]),
        (relabelled(["01", "02", "03", "04"], "id"), ["01", "02", "03", "04"]),
        (relabelled(range(1, 5), "id") + "Total,14.35,5730,8\n", [1, 2, 3, 4]),
        (relabelled(["South Korea", "B", "C", "D"]).replace(",", " "), ["South Korea", *"BCD"]),
        ("region,2019,2020,2021\n" + BODY, list("ABCD")),
        ("town,2019,2020,2021\n" + BODY, list("ABCD")),
        ("town,pH,2019,2020\n" + BODY, list("ABCD")),
        (relabelled([1, 2, 3, 4], "rownames"), [1, 2, 3, 4]),
        (relabelled(["1.10", "1.1", "2.0", "3"], ""), ["1.10", "1.1", "2.0", "3"]),
        (relabelled([1, 2, "2b", 3], "plot"), ["1", "2", "2b", "3"]),
        ("Population, by town, thousands\nname,2019,2020,2021\n" + BODY, list("ABCD")),
        ("sample,4000,3500,3000\n" + BODY, list("ABCD")),
        (relabelled(["1.1", "1.10", "1E1", "2"], "well"), ["1.1", "1.10", "1E1", "2"]),
        (
            relabelled([f"11010119900307123{k}" for k in "1234"], "id"),
            [f"11010119900307123{k}" for k in "1234"],
        ),
        (",400,450,520\n" + BODY, list("ABCD")),
    ],
)
def test_labels_and_headers_never_become_data(file, text, labels):
    table = fl.read_table(file(text))
    assert table.index.tolist() == labels and table.to_numpy().tolist() == VALUES


UNCLEAR = [
    ("wine,450,520,620\n" + BODY, "header=True", {"header": True}),
    ("name,GDP,GDP,people\n,2019,2020,2020\n" + BODY, "header=2", {"header": 2}),
    (CLEAN + "Median,3.7,1090,3\n", r"skip=\[6\]", {"skip": [6]}),
    ("town,10,5,20\n" + BODY, "header=True", {"header": True}),
    ("0,1,2\n" + BARE, "header=True", {"header": 1}),
    ("4,3\n" + BARE, r"skip=\[1\]", {"skip": 1}),
    (CLEAN + "Mean,3.59,1432.5,2\nS.D.,2,1384,2.7\n", r"skip=\[7\]", {"skip": [7]}),
    (CLEAN + "Media,3.59,1432.5,2\n", r"skip=\[6\]", {"skip": [6]}),
    (HEADER + "全国,14.4,5000,3\n" + BODY, r"skip=\[2\]", {"skip": [2]}),
    (relabelled([1, 2, 3, 4], "batch"), "labels=True", {"labels": True}),
    (relabelled([1998, 1983, 1997, 1972], "season"), "labels=True", {"labels": "season"}),
    (HEADER + "x,score,litres,feet\n" + BODY, r"skip=\[2\]", {"skip": [2]}),
    (CLEAN + "Everything,14.35,5730,8\n", r"skip=\[6\]", {"skip": [6]}),
    (CLEAN + ",14.35,5730,8\n", r"skip=\[6\]", {"skip": 6}),
    (CLEAN + "Max,5.5,3400,4\n", r"skip=\[6\]", {"skip": [6]}),
    (CLEAN.replace("A,", '"A\nupper",') + "Max,5.5,3400,4\n", r"skip=\[7\]", {"skip": [7]}),
]


@pytest.mark.parametrize(("text", "hint", "argument"), UNCLEAR)
def test_what_is_unclear_names_the_argument_that_settles_it(file, text, hint, argument):
    with pytest.raises(ValueError, match=hint):
        fl.read_table(file(text))
    assert fl.read_table(file(text), **argument).to_numpy().tolist() == VALUES


def test_the_other_answer_is_taken_too(file):
    assert fl.read_table(file(relabelled([1, 2, 3, 4], "dose")), labels=False).shape == (4, 4)
    assert len(fl.read_table(file(CLEAN + "Total,1,2,3\n"), keep=["Total"])) == 5
    grouped = file("site;mass;n\nA;1.200;3\nB;3.400;4\n")
    with pytest.raises(ValueError, match="1.2 or 1200.*decimal="):
        fl.read_table(grouped)
    assert [fl.read_table(grouped, decimal=mark).iloc[0, 0] for mark in ".,"] == [1.2, 1200]
    heights = file("height\n1,72\n1,80\n")
    with pytest.raises(ValueError, match="sep="):
        fl.read_table(heights)
    assert fl.read_table(heights, sep=" ")["height"].tolist() == [1.72, 1.8]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("2.25", "2,25"), "Line 3 has 5 cells"),
        (HEADER + BODY * 100 + "E,2,25,3,4\n", "line 402"),
        (CLEAN.replace("3400,", "").replace(",", " "), "Line 3 has 3 cells"),
        (CLEAN.replace("C,", '"C,'), "quote"),
        (CLEAN.replace("5.5", "5.5%"), "'air' has a % sign in some cells"),
        ("town\tpeople\nA\t1.200\nB\t950\n", "1.2 or 1200"),
        ("site N\nSite 1 1.2\nSite 2 2.5\n", "in quotes"),
        ("north,oak\nsouth,ash\n", "header=True"),
        (HEADER, "no rows of data"),
        ("", "no rows of data"),
    ],
)
def test_a_fault_is_named(file, text, message):
    with pytest.raises(ValueError, match=message):
        fl.read_table(file(text))


def test_labels_that_were_asked_for_must_name_every_row_once(file):
    with pytest.raises(ValueError, match="2 rows have the label 'A'"):
        fl.read_table(file(CLEAN.replace("B,", "A,")), labels=True)
    with pytest.raises(ValueError, match="Line 3 has no label"):
        fl.read_table(file(CLEAN.replace("B,", ",")), labels="site")


NAN = np.nan
AS_IT_IS = [
    *(
        (f"{name},deaths\n1200,35\n450,8\n30000,612\n", {name: [1200, 450, 30000]}, "x1")
        for name in ("cases", "patients", "units", "items")
    ),
    ("name,a,b\nA,1/2,1/3\nB,1,2\nC,3,9\n", {"a": ["1/2", 1, 3]}, "A"),
    ("name,a,b\nA,(1.5),(2.0)\nB,1,2\nC,3,9\n", {"b": ["(2.0)", 2, 9]}, "A"),
    ("A,<0.1,<5\nB,1,2\nC,3,9\n", {"f1": ["<0.1", 1, 3]}, "A"),
    ("name,a,b\nA,21°C,8 mg/L\nB,1,2\nC,3,9\n", {"a": ["21°C", 1, 3]}, "A"),
    ("Station,7.1,0.3\nPark,6.5,0.5\nSchool,6.9,0.2\n", {"f1": [7.1, 6.5, 6.9]}, "Station"),
    ("name,a,b\nA,1,2\nB,3,4\nC,5,6\nD,3,4\n", {"a": [1, 3, 5, 3]}, "A"),
    ("name,a,b\nAnn,1,9\nBo,3,4\nMax,5,6\n", {"a": [1, 3, 5]}, "Ann"),
    (
        "Country Name,Code,1960,1961\nAruba,ABW,4.8,4.6\nAngola,AGO,7.5,\n",
        {"Code": ["ABW", "AGO"], "1961": [4.6, NAN]},
        "Aruba",
    ),
    (
        "rownames,a,b,kind,remarks\n1,?,2.5,oak,\n2,3,,oak,wet day\n3,4,NA,ash,NA\n",
        {"a": [NAN, 3, 4], "b": [2.5, NAN, NAN], "remarks": [NAN, "wet day", NAN]},
        1,
    ),
    ("site,a\nA,1\nA,2\nB,3\n", {"site": ["A", "A", "B"]}, "x1"),
    ("site,a\nA,1\n,2\nB,3\n", {"site": ["A", NAN, "B"]}, "x1"),
    ("a,b\n5,2\nNA,NA\n1,7\n", {"a": [5, NAN, 1]}, "x1"),
    ("name,a,b\nA,n/a,-\nB,1,2\nC,3,9\nD,,\n", {"b": [NAN, 2, 9, NAN]}, "A"),
    ("A,5.5,,\nB,2.5,34,4\nC,5.1,98,-2\n", {"f3": [NAN, 4, -2]}, "A"),
    ("name,a,a\nA,1,2\nB,3,4\n", {"a": [1, 3], "a (2)": [2, 4]}, "A"),
    ("a,part\n5,NA\n2,EU\n9,NA\n", {"part": ["NA", "EU", "NA"]}, "x1"),
    ("a,bags\n5,None\n2,Two\n9,None\n", {"bags": ["None", "Two", "None"]}, "x1"),
    ("a,wet\n5,TRUE\n2,FALSE\n9,TRUE\n", {"wet": ["TRUE", "FALSE", "TRUE"]}, "x1"),
    ("price,a\n$1.50,2\n$2.25,7\n", {"price": ["$1.50", "$2.25"]}, "x1"),
    ("n,a,b,c\nA,1,,\nB,,2,\nC,3,4,5\nD,1,2,2\nE,,,7\n", {"c": [NAN, NAN, 5, 2, 7]}, "A"),
    ("a,mass\n5,12 kg\n2,14 kg\n", {"mass": ["12 kg", "14 kg"]}, "x1"),
    ("tree,side\noak,north\noak,south\nash,south\n", {"tree": ["oak", "oak", "ash"]}, "x1"),
    ("name;a\n" + "A;1\n" * 300 + "B;2,5\n", {"a": [1] * 300 + [2.5]}, "x1"),
]


@pytest.mark.parametrize(("text", "columns", "first"), AS_IT_IS, ids=range(len(AS_IT_IS)))
def test_the_table_is_what_is_in_the_file(file, text, columns, first):
    table = fl.read_table(file(text))
    assert table.index[0] == first
    for name, cells in columns.items():
        assert table[name].astype(object).fillna("gap").tolist() == [
            "gap" if cell is NAN else cell for cell in cells
        ]


@pytest.mark.parametrize(
    ("text", "answer", "shape"),
    [
        ("variety,450,550,680\nA,0.1,0.2,0.3\nB,0.05,0.15,0.2\n", {"header": True}, (2, 3)),
        ("0,1\n0.5,2.5\n1.5,3.5\n", {"header": True}, (2, 2)),
        ("grade,a,b\nPoor,1,10\nAverage,3,20\nGood,5,30\n", {"keep": ["Average"]}, (3, 2)),
        ("grade,a,b\nPoor,1,10\nGood,5,30\nAverage,3,20\n", {"keep": ["Average"]}, (3, 2)),
    ],
)
def test_no_row_comes_or_goes_on_a_guess(file, text, answer, shape):
    ((name, value),) = answer.items()
    with pytest.raises(ValueError, match=re.escape(f"{name}={value}")):
        fl.read_table(file(text))
    assert fl.read_table(file(text), **answer).shape == shape


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (CLEAN, ""),
        (
            f"Wells\n{HEADER},mg/L,m,m\n{BODY}Total,14.35,5730,8\nSource: us\n",
            "Left out line 1 (Wells), line 3 (mg/L m m), line 8 (Total), line 9 (Source: us).",
        ),
        (CLEAN.replace("3400", "<0.5"), "'water' has words among its numbers: '<0.5' in row 'B'"),
        ("n,Pb\nA,<0.5\nB,<0.5\nC,0.7\n", "'Pb' has words among its numbers"),
        (relabelled([7, 104, 33, 9], "sample"), "labels=False makes it a feature"),
        (relabelled([101, 205, 103, 310], "spot"), "'spot' looks like labels; skip=['spot']"),
        ("n,a,b,all\nA,1,2,3\nB,5,3,8\nC,2,2,4\n", "'all' looks like the sum of the others"),
    ],
)
def test_what_is_left_out_or_in_doubt_is_said_in_one_line(file, capsys, text, said):
    table = fl.read_table(file(text))
    out, line = capsys.readouterr()
    assert said in line and line.count("\n") == bool(said) and not out
    assert said in " ".join(table.attrs["notes"])


def test_an_encoding_that_is_a_guess_is_shown(file, capsys):
    table = fl.read_table(file(CLEAN.replace("air", "T (°C)"), encoding="cp1252"))
    assert table.to_numpy().tolist() == VALUES
    assert "encoding was taken to be" in capsys.readouterr().err


@pytest.mark.parametrize("method", [fl.similarity, fl.standardize, lambda X: fl.cmeans(X, 2)])
def test_a_method_names_every_column_that_it_cannot_use_and_the_cure(file, method):
    table = fl.read_table(file("n,a,b,c,kind\nA,1,,<1,oak\nB,2,,3,oak\nC,4,5,6,ash\nD,8,1,2,ash\n"))
    with pytest.raises(ValueError) as refusal:
        method(table)
    for part in ["row 'A', column 'b' is missing", "column 'c' is '<1'", "'kind' is 'oak'"]:
        assert part in str(refusal.value)
    cures = re.findall(r"X(\.drop\w*\(.*?\))", str(refusal.value))
    assert method(eval("table" + "".join(cures))) is not None


@given(
    st.lists(st.tuples(*[st.floats(-1e6, 1e6) | st.just(NAN)] * 2), min_size=1, max_size=8),
    st.sampled_from([(",", "."), (";", ","), ("\t", "."), ("|", ".")]),
)
def test_what_pandas_writes_comes_back(tmp_path_factory, rows, style):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    labels = [f"site {letter}" for letter in "abcdefghi"[: len(rows) + 1]]
    table = pd.DataFrame([(0.25, 7.5), *rows], labels, ["air", "water"]).round(4)
    table.assign(kind="oak").to_csv(path, sep=style[0], decimal=style[1])
    pd.testing.assert_frame_equal(fl.read_table(path)[["air", "water"]], table)


def saved_by_pandas(table, path):
    if path.suffix == ".csv":
        table.to_csv(path)
    else:
        table.to_excel(path)
    return path


@pytest.mark.parametrize("name", ["data.csv", "data.xlsx"])
@pytest.mark.parametrize("heading", [None, "town"])
def test_no_line_of_a_header_of_three_becomes_an_object(tmp_path, name, heading):
    levels = [("air", "SO2", "ppm"), ("air", "NO2", "ppm"), ("water", "lead", "mg/l")]
    index = pd.Index(list("ABCD"), name=heading)
    path = saved_by_pandas(
        pd.DataFrame(VALUES, index, pd.MultiIndex.from_tuples(levels)), tmp_path / name
    )
    table = fl.read_table(path)
    pd.testing.assert_index_equal(table.index, index)
    assert table.to_numpy().tolist() == VALUES
    assert "line 3 (ppm ppm mg/l)" in table.attrs["notes"][0]


TWO_LEVELS = pd.MultiIndex.from_tuples([("air", "mean"), ("air", "max"), ("water", "mean")])


@pytest.mark.parametrize("name", ["data.csv", "data.xlsx"])
@pytest.mark.parametrize("header", [None, 2])
@pytest.mark.parametrize(
    "index", [pd.Index(list("ABCD"), name="town"), pd.Index([7, 104, 33, 9], name="batch")]
)
def test_the_name_of_the_index_under_two_levels_is_no_object(tmp_path, name, header, index):
    path = saved_by_pandas(pd.DataFrame(VALUES, index, TWO_LEVELS), tmp_path / name)
    table = fl.read_table(path, header=header)
    assert table.index.tolist() == index.tolist() and table.index.name == index.name
    assert table.to_numpy().tolist() == VALUES
    assert f"line 3 ({index.name})" in table.attrs["notes"][0]


def test_each_level_of_the_index_gets_its_name(file):
    table = fl.read_table(file(",,a,a\n,,min,max\nkind,town,,\noak,A,1,2\noak,B,3,5\n"))
    assert table.index.name == "town" and table["kind"].tolist() == ["oak", "oak"]


def test_the_name_of_the_index_is_asked_about_if_the_levels_have_names_too(file):
    top = ",air,air,water\nkind,mean,max,mean\n"
    assert fl.read_table(file(f"{top}site,,,\n{BODY}"), header=2).index.tolist() == list("ABCD")
    unclear = file(f"{top}town,,,\n{BODY}")
    with pytest.raises(ValueError, match=r"Line 3 \(town\).*skip=\[3\]"):
        fl.read_table(unclear, header=2)
    assert fl.read_table(unclear, header=2, skip=[3]).to_numpy().tolist() == VALUES


@pytest.mark.parametrize(
    "top",
    [
        ",air,water,depth\nZ,,,\n",
        "Readings,,,\n,air,water,depth\nZ,,,\n",
        f"Readings, spring\n{HEADER}Z,,,\n",
        f"{HEADER},mg/L,mg/L,m\nZ,,,\n",
        f"{HEADER}unit,mg/L,mg/L,m\nZ,,,\n",
        ",air,water,depth\n,mg/L,mg/L,m\nZ,NA,NA,NA\n",
    ],
)
def test_a_first_object_that_is_all_gaps_stays(file, top):
    assert fl.read_table(file(top + BODY)).index.tolist() == list("ZABCD")


def test_files_that_cannot_be_read(file, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as huge:
        huge.truncate(201 * 10**6)
    for path, message in [
        (tmp_path / "huge.csv", "limit is 200 MB"),
        (tmp_path / "absent.csv", "no file"),
        (file(CLEAN, "data.xlsx"), "not a workbook"),
    ]:
        with pytest.raises(ValueError, match=message):
            fl.read_table(path)


def test_excel(tmp_path):
    book, path = Workbook(), tmp_path / "data.xlsx"
    rows = [[year, *row] for year, row in zip(range(2001, 2005), VALUES, strict=True)]
    for row in [["污染数据"], [], ["年份", "空气", "水", "深度"], *rows]:
        book.active.append([None, *row])
    book.create_sheet("Empty")
    book.create_sheet("Read me", 0).append(["Measured in the spring of 2004."])
    book.save(path)
    table = fl.read_table(path)
    assert table.to_numpy().tolist() == VALUES and table.index.tolist() == [2001, 2002, 2003, 2004]
    book["Empty"].append([1, 2])
    book.save(path)
    with pytest.raises(ValueError, match="sheet='Sheet'"):
        fl.read_table(path)
    assert fl.read_table(path, sheet="Sheet").equals(table)


def test_a_number_in_a_workbook_is_never_taken_for_thousands(tmp_path):
    book = Workbook()
    for row in [["site", "N", "P"], ["A", 1.234, "2,5"], ["B", 3.125, 4]]:
        book.active.append(row)
    book.save(tmp_path / "data.xlsx")
    table = fl.read_table(tmp_path / "data.xlsx")
    assert table.to_numpy().tolist() == [[1.234, "2,5"], [3.125, 4]]


@pytest.mark.parametrize("label", [True, False])
def test_errors_in_a_workbook_are_gaps_and_a_hidden_sheet_is_passed_over(tmp_path, label):
    book = Workbook()
    book.active.append(["Lookup", 1, 2])
    book.active.sheet_state = "hidden"
    book.active = book.create_sheet("Data")
    for row in [["site", "N", "P"], ["A", "#N/A", "#DIV/0!"], ["B", 3.5, 4], ["C", 1.5, 9]]:
        book.active.append(row if label else row[1:])
    book.save(tmp_path / "data.xlsx")
    table = fl.read_table(tmp_path / "data.xlsx")
    np.testing.assert_array_equal(table, [[NAN, NAN], [3.5, 4], [1.5, 9]])


MATRIX = [[1, 0.8, 0.2], [0.8, 1, 0.4], [0.2, 0.4, 1]]


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        (",a,b,c\na,1,.8,.2\nb,.8,1,.4\nc,.2,.4,1\n", "abc"),
        ("Scores\n\nwho;a;b;c\na;1;0,8;0,2\nb;0,8;1;0,4\nc;0,2;0,4;1\n", "abc"),
        (",c,a,b\na,.2,1,.8\nb,.4,.8,1\nc,1,.2,.4\n", "abc"),
        ("a b c\n1 .8 .2\n.8 1 .4\n.2 .4 1\n", "abc"),
        ("a 1 .8 .2\nb .8 1 .4\nc .2 .4 1\n", "abc"),
        (",a,b,c\na,,.8,.2\nb,.8,,.4\nc,.2,.4,\n", "abc"),
        (",a,b,c\na,-,80%,20%\nb,80%,-,40%\nc,20%,40%,-\n", "abc"),
        (",a,b,c\na,1,,\nb,.8,1,\nc,.2,.4,1\n", "abc"),
        (",a,b,c\na,1,.8,.2\nb,,1,.4\nc,,,1\n", "abc"),
        (",a,b,c\na,,,\nb,.8,,\nc,.2,.4,\n", "abc"),
        (",a,b,c\na,,.8,.2\nb,,,.4\nc,,,\n", "abc"),
        (",a,b\nb,.8\nc,.2,.4\n", "abc"),
        (",b,c\na,.8,.2\nb,,.4\n", "abc"),
        ("a b c\n.8\n.2 .4\n", "abc"),
        (",1,2,3\n1,1,.8,.2\n2,.8,1,.4\n3,.2,.4,1\n", [1, 2, 3]),
        (",0,1,2\n0,1,.8,.2\n1,.8,1,.4\n2,.2,.4,1\n", [0, 1, 2]),
        ("1,.8,.2\n.8,1,.4\n.2,.4,1\n", ["x1", "x2", "x3"]),
        ("1\n.8 1\n.2 .4 1\n", ["x1", "x2", "x3"]),
        ("1\n0.8,1\n0.2,0.4,1\n", ["x1", "x2", "x3"]),
        ("Similarity matrix\na 1\nb .8 1\nc .2 .4 1\n", "abc"),
        ("Table 1\na 1 .8 .2\nb .8 1 .4\nc .2 .4 1\n", "abc"),
        (",1,2,3\na,1\nb,.8,1\nc,.2,.4,1\n", "abc"),
        (",1,2,3\na,1,.8,.2\nb,.8,1,.4\nc,.2,.4,1\n", "abc"),
        ("1 .8 .2\n1 .4\n1\n", ["x1", "x2", "x3"]),
    ],
)
def test_a_relation_whole_or_as_a_triangle(file, text, labels):
    R = fl.read_relation(file(text))
    assert R.labels == R.columns == list(labels) and np.array_equal(R, MATRIX)


def test_a_relation_of_fractions(file, capsys):
    R = fl.read_relation(file("Scores\n1,1/2,1/3\n1/2,1,0.25\n1/3,0.25,1\n"))
    assert R == [[1, 1 / 2, 1 / 3], [1 / 2, 1, 0.25], [1 / 3, 0.25, 1]]
    assert capsys.readouterr().err == "data.csv: Left out line 1 (Scores).\n"
    assert fl.read_relation(file("1\n1/2 1\n1/3 1/4 1\n")) == R
    assert fl.read_relation(file("1/2\n1/3,1/4\n"), diagonal=False) == R


def test_relations_that_are_not_similarities_stay_as_they_are(file):
    assert fl.read_relation(file("1,0\n1,1\n"), sep=",") == [[1, 0], [1, 1]]
    R = fl.read_relation(file(",u,v,w\na,.1,.2,.3\nb,.4,.5,.6\n"))
    assert (R.labels, R.columns, R["b", "w"]) == (["a", "b"], ["u", "v", "w"], 0.6)


def test_faults_in_a_relation_are_named(file):
    for text, message in [
        (".8\n.2 .4\n", "diagonal=False"),
        ("b,c\n.8,.2\n,.4\n", "diagonal=False"),
        (",a,b\na,1,.8\nb,.8,1\nMean,.9,.9\n", "'Mean' is a row or a column but not both"),
        (",a,b,c\na,1,.8,.2\nb,.8,1,\nc,.2,.4,1\n", "row 'b', column 'c' is empty"),
        (",a,b\na,1,7\nb,.8,1\n", "row 'a', column 'b' is 7"),
        (",a,c,b\na,1\nb,.8,1\nc,.2,.4,1\n", "one order"),
    ]:
        with pytest.raises(ValueError, match=message):
            fl.read_relation(file(text))
    assert fl.read_relation(file(".8\n.2 .4\n"), diagonal=False) == MATRIX
    assert fl.read_relation(file("a\nb,.8\nc,.2,.4\n"), diagonal=False).labels == list("abc")
