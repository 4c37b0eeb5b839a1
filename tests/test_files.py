"""Files as people save them: each reads as the clean one does, or says what is unclear."""

import numpy as np
import pandas as pd
import pytest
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
        (",400,450,520\n" + BODY, list("ABCD")),
    ],
)
def test_labels_and_headers_never_become_data(file, text, labels):
    table = fl.read_table(file(text))
    assert table.index.tolist() == labels and table.to_numpy().tolist() == VALUES


UNCLEAR = [
    ("wine,450,520,620\n" + BODY, "header=True", {"header": True}),
    (CLEAN.removeprefix("site,"), "labels=True", {"labels": True}),
    (CLEAN + "Mean,3.59,1432.5,2\nS.D.,2,1384,2.7\n", r"skip=\[7\]", {"skip": [7]}),
    (CLEAN + "Media,3.59,1432.5,2\n", r"skip=\[6\]", {"skip": [6]}),
    (HEADER + "全国,14.4,5000,3\n" + BODY, r"skip=\[2\]", {"skip": [2]}),
    (relabelled(["0,A", "1,B", "3,C", "7,D"], ",town"), r"skip=\['f1'\]", {"skip": "f1"}),
    (relabelled([101, 205, 103, 310], "spot"), "labels=True", {"labels": True}),
    (relabelled([1, 2, 3, 4], "batch"), "labels=True", {"labels": True}),
    (relabelled([1998, 1983, 1997, 1972], "season"), "labels=True", {"labels": "season"}),
    ("town,2019,2020,2021\n" + BODY, "header=True", {"header": True}),
    ("town,pH,2019,2020\n" + BODY, "header=True", {"header": True}),
    (HEADER + "x,score,litres,feet\n" + BODY, r"skip=\[2\]", {"skip": [2]}),
    (CLEAN + "Everything,14.35,5730,8\n", r"skip=\[6\]", {"skip": [6]}),
    (CLEAN + ",14.35,5730,8\n", r"skip=\[6\]", {"skip": 6}),
    (CLEAN + "Max,5.5,3400,4\n", r"skip=\[6\]", {"skip": [6]}),
    (
        "".join(
            f"{k},{line}"
            for k, line in zip(["No.", 1, 2, 3, 4], CLEAN.splitlines(True), strict=True)
        ),
        r"skip=\['No.'\]",
        {"skip": "No."},
    ),
    (
        "".join(
            f"{line},{k}\n"
            for k, line in zip(
                ["Total", 1208.5, 3406.25, 983.1, 154.5], CLEAN.splitlines(), strict=True
            )
        ),
        "totals",
        {"skip": ["Total"]},
    ),
]


@pytest.mark.parametrize(("text", "hint", "argument"), UNCLEAR)
def test_what_is_unclear_names_the_argument_that_settles_it(file, text, hint, argument):
    with pytest.raises(ValueError, match=hint):
        fl.read_table(file(text))
    assert fl.read_table(file(text), **argument).to_numpy().tolist() == VALUES


def test_the_other_answer_is_taken_too(file):
    assert fl.read_table(file(relabelled([1, 2, 3, 4], "dose")), labels=False).shape == (4, 4)
    assert len(fl.read_table(file(CLEAN + "Max,1,2,3\n"), keep=["Max"])) == 5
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
        (CLEAN.replace("3400", ""), r"row 'B' \(line 3\), column 'water' is empty"),
        (CLEAN.replace("3400", "<0.5"), "row 'B'.*column 'water' is '<0.5'"),
        (CLEAN.replace("3400", "3_400"), "'3_400'"),
        (CLEAN.replace("3400", "1e999"), "'1e999'"),
        (CLEAN.replace("5.5,1200,3", "n/a,n/a,n/a"), "row 'A'.*'n/a'"),
        (CLEAN.replace("5.5,1200,3", ",,"), "row 'A'.*is empty"),
        (CLEAN.replace("1.5,150,3", ",,"), "row 'D'.*is empty"),
        (BODY.replace("5.5,1200,3", "5.5,,"), "row 'A'.*is empty"),
        (CLEAN.replace("B,", "A,"), "2 rows have the label 'A'"),
        (CLEAN.replace("water", "air"), "2 columns have the label 'air'"),
        (CLEAN.replace("B,", ","), "Line 3 has no label"),
        (CLEAN.replace("2.25", "2,25"), "Line 3 has 5 cells"),
        (EUROPEAN.replace("5,1", "5.1"), "'5.1', but the decimal mark elsewhere"),
        (CLEAN.replace("5.5,1200,3", "21°C,8 mg/L,3 m"), "Lines 1 and 2"),
        (CLEAN.replace("5.5,1200,3", "<0.1,<5,<1"), "row 'A'.*'<0.1'"),
        (CLEAN.replace("5.5", "5.5%"), "'air' has a % sign in some cells"),
        ("town\tpeople\nA\t1.200\nB\t950\n", "1.2 or 1200"),
        ("site N\nSite 1 1.2\nSite 2 2.5\n", "in quotes"),
        (HEADER, "no numbers"),
        ("", "no numbers"),
    ],
)
def test_a_fault_is_named(file, text, message):
    with pytest.raises(ValueError, match=message):
        fl.read_table(file(text))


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
    with pytest.raises(ValueError, match="row 'A'.*column 'P' is '2,5'"):
        fl.read_table(tmp_path / "data.xlsx")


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
