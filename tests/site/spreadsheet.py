import openpyxl


def workbook(tmp_path, far_cell=None):
    book = openpyxl.Workbook()
    for cells in (["Name", "HP"], ["Ash", 12]):
        book.active.append(cells)
    if far_cell:
        book.active[far_cell] = "x"
    book.save(tmp_path / "party.xlsx")
    return tmp_path / "party.xlsx"
