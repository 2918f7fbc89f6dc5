import datetime
import io
import subprocess
import sys
import zipfile

import openpyxl
import pytest
import xlwt
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P

from tests.exchange.rosters import hit_points, refusal, roster

ROWS = [["The company"], [], ["Name", "HP", "Max HP"], ["Bran", 12.0, 20], ["Zoë", "", 7]]


def saved(workbook):
    workbook.save(file := io.BytesIO())
    return file.getvalue()


def xlsx(rows, stray=None):
    workbook = openpyxl.Workbook()
    for row in rows:
        workbook.active.append(row)
    if stray:
        workbook.active.cell(*stray, "x")
    return saved(workbook)


def xls(rows, stray=None):
    workbook = xlwt.Workbook()
    sheet = workbook.add_sheet("Party")
    for down, row in enumerate(rows):
        for across, value in enumerate(row):
            sheet.write(down, across, value)
    if stray:
        sheet.write(*stray, "x")
    return saved(workbook)


def ods(rows, stray=None):
    def add(cells, times=1):
        sheet.addElement(row := TableRow(numberrowsrepeated=times))
        for element in cells or [TableCell()]:
            row.addElement(element)

    def cell(value):
        if not isinstance(value, str):
            return TableCell(valuetype="float", value=value)
        (element := TableCell(valuetype="string")).addElement(P(text=value))
        return element

    workbook = OpenDocumentSpreadsheet()
    workbook.spreadsheet.addElement(sheet := Table(name="Party"))
    for row in rows:
        add([cell(value) for value in row])
    if stray:
        add([], stray[0])
        add([TableCell(numbercolumnsrepeated=stray[1]), cell("x")])
    return saved(workbook)


@pytest.mark.parametrize("kind", [xlsx, xls, ods])
def test_each_kind_of_workbook_gives_the_same_party(kind):
    assert hit_points(kind(ROWS), f"party.{kind.__name__}") == [("Bran", 12, 20), ("Zoë", 7, 7)]


def test_the_party_is_found_among_other_sheets_and_never_on_a_hidden_one():
    workbook = openpyxl.Workbook()
    sheets = {
        "Secret": [["Name", "HP", "Con", "Str"], ["Lich", 90]],
        "Loot": [["Name", "Level", "Luck", "Str"], ["Axe"]],
        "Party": ROWS,
    }
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    workbook["Secret"].sheet_state = "hidden"
    read = roster(saved(workbook), "PARTY.XLSX")
    assert [recruit.sheet.name for recruit in read.command.recruits] == ["Bran", "Zoë"]
    assert read.ignored == ["sheet Loot"]


def test_an_error_or_a_date_in_a_cell_is_not_taken_for_a_blank():
    rows = [*ROWS, ["Wren", "#DIV/0!", 9], ["Pip", datetime.date(2020, 12, 1), 20]]
    reason = refusal(xlsx(rows), "party.xlsx")
    assert "Row 6: HP: '#DIV/0!' is not a whole number" in reason
    assert "Row 7: HP: '2020-12-01' is a date" in reason


@pytest.mark.parametrize(
    ("kind", "stray"), [(xlsx, (1_048_576, 16_384)), (xls, (65_535, 255)), (ods, (3_000, 1_000))]
)
def test_a_stray_far_cell_is_refused(kind, stray):
    assert "too large" in refusal(kind(ROWS, stray), f"party.{kind.__name__}")


def test_a_small_file_that_unpacks_to_a_huge_one_is_refused():
    file = io.BytesIO(xlsx(ROWS))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", b" " * 51_000_000)
    assert "too large to read" in refusal(file.getvalue(), "party.xlsx")


def test_half_a_workbook_is_called_damaged():
    assert "damaged" in refusal(xlsx(ROWS)[:2000], "party.xlsx")


def test_a_browser_reads_workbooks_with_no_child_process(monkeypatch):
    whole = xlsx(ROWS)
    far = xlsx(ROWS, (2_000, 600))
    monkeypatch.setattr(sys, "platform", "emscripten")
    monkeypatch.delattr(subprocess, "run")
    assert hit_points(whole, "party.xlsx") == [("Bran", 12, 20), ("Zoë", 7, 7)]
    assert "damaged" in refusal(whole[:2000], "party.xlsx")
    assert "too large to read" in refusal(far, "party.xlsx")
