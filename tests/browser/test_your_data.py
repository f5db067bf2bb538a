import io

import numpy as np
import openpyxl
from playwright.sync_api import expect

from support import press

# Class "<b>None</b>" exactly when the size is over 4, with a wide gap, so every score is 100%.
ROWS = [f"{i + 1};{i % 2 * 9},{i % 7};0,1;{['Café', '<b>None</b>'][i % 2]}" for i in range(40)]
TABLE = "\r\n".join(["Sizes, 2024", "", "id;size;same;answer", *ROWS, "41;;0,1;Café", ""])
DROP = """text => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "dropped.csv"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def test_a_table_from_file_to_figures(visit):
    page = visit("your-data/")
    requests = []
    page.context.on("request", lambda request: requests.append(request))
    report, alerts = page.locator('[data-part="report"]'), page.get_by_role("alert")
    file = {"name": 'my "own".csv', "mimeType": "text/csv", "buffer": TABLE.encode("cp1252")}
    page.locator("[name=file]").set_input_files(file)
    expect(alerts.first).to_contain_text("Windows-1252")
    page.get_by_label("encoding").select_option("cp1252")
    expect(page.get_by_role("checkbox", name="id Looks like a row number")).not_to_be_checked()
    page.locator("[name=positive]").select_option("<b>None</b>")
    press(page, "Run")
    expect(report).to_contain_text("40 rows kept, 1 dropped.")
    expect(report).to_contain_text("Class 1 is <b>None</b>: 20 rows. Class 0 is Café: 20 rows.")
    expect(report.get_by_role("row", name="averaged 100.0% 100.0%")).to_be_visible()
    expect(report.get_by_role("row", name="same 0 0 0")).to_be_visible()
    expect(report.locator("svg.plot")).to_have_count(2)
    assert page.locator("#analysis b").count() == 0

    # An edit outlives a new choice, and old results are marked until the next run.
    area = page.locator(".script textarea")
    area.evaluate("(area) => { area.value = area.value.replace('0.3', '0.5') }")
    page.get_by_role("checkbox", name="id").check()
    expect(report).to_have_class("outdated")
    press(page, "Run this code")
    expect(report).to_contain_text("20 training examples and 20 test examples.")
    expect(report).to_contain_text("Warning: 'id' looks like a row number")
    expect(report).not_to_have_class("outdated")
    press(page, "Reset")
    assert "test_share=0.3" in area.input_value()
    page.locator("[name=positive]").select_option("Café")
    press(page, "Undo reset")
    code = area.input_value()
    assert "test_share=0.5" in code
    assert 'positive="Café"' in code

    # The choices outlive reading the file again, and everything outlives leaving the page.
    page.get_by_label("decimal").select_option(",")
    expect(area).to_have_value(code := code.replace('"cp1252"', '"cp1252", decimal=","'))
    press(page, "Run")
    expect(report).to_contain_text("Class 1 is Café")
    page.goto(f"{page.url}../")
    page.go_back()
    expect(report).to_contain_text("Class 1 is Café")
    expect(area).to_have_value(code)
    expect(page.get_by_role("checkbox", name="id")).to_be_checked()

    # A new table replaces a run in progress, and nothing of the old one stays.
    press(page, "Run")
    page.evaluate(DROP, "hours,income,passed\n5,1,2317,no\n7,5,980,yes\n")
    expect(alerts.first).to_contain_text("Line 2 has 4 values")
    expect(report).to_be_empty()

    prices = np.arange(30) * 10
    cells = "".join(f"{price / 7:.2f}\t{price if price != 200 else ''}\n" for price in prices)
    page.evaluate("text => navigator.clipboard.writeText(text)", f"area\tprice\n{cells}")
    page.get_by_label("paste or type").press("ControlOrMeta+v")
    page.get_by_label("Number", exact=True).fill("100")
    press(page, "Run")
    expect(report).to_contain_text("Class 1 is price > 100: 18 rows. Class 0 is price ≤ 100: 11")
    ours = [request for request in requests if "/search/on-demand.js?search." not in request.url]
    assert {(request.method, "?" in request.url) for request in ours} == {("GET", False)}
    assert not any("openpyxl" in request.url for request in requests)

    book = openpyxl.Workbook()
    for row in [["a", "b"], [1, 2], [3, 4]]:
        book.active.append(row)
    voyage = book.create_sheet("Voyage")
    for row in [
        ["survived", "age", "alive"],
        *([i % 2, i, ["no", "yes"][i % 2]] for i in range(12)),
    ]:
        voyage.append(row)
    book.save(content := io.BytesIO())
    page.set_viewport_size({"width": 360, "height": 640})
    file = {"name": "ship.xlsx", "mimeType": "application/zip", "buffer": content.getvalue()}
    page.locator("[name=file]").set_input_files(file)
    expect(page.get_by_text("2 rows and 2 columns.")).to_be_in_viewport()
    page.locator("[name=sheet]").select_option("Voyage")
    expect(page.get_by_role("checkbox", name="alive A copy of the label")).not_to_be_checked()
    expect(page.get_by_role("checkbox", name="age")).to_be_checked()
    press(page, "Remove")
    assert (
        page.evaluate("Object.keys(sessionStorage).filter((key) => key.includes('your-data'))")
        == []
    )
