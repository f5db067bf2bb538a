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
    expect(report.get_by_role("cell", name="id", exact=True)).to_have_count(2)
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
    page.locator("[name=label]").select_option("price")
    page.get_by_label("Number", exact=True).fill("")
    assert "above=None" in area.input_value()
    page.get_by_label("Number", exact=True).fill("100")
    press(page, "Run")
    expect(report).to_contain_text("Class 1 is price > 100: 18 rows. Class 0 is price ≤ 100: 11")
    assert {(request.method, "?" in request.url) for request in requests} == {("GET", False)}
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
    expect(page.get_by_text("set sheet to one of")).to_be_in_viewport()
    page.locator("[name=sheet]").select_option("Voyage")
    expect(page.get_by_role("checkbox", name="alive A copy of the label")).not_to_be_checked()
    expect(page.get_by_role("checkbox", name="age")).to_be_checked()
    press(page, "Remove")
    keys = page.evaluate("Object.keys(sessionStorage).filter((key) => key.includes('your-data'))")
    assert [key.split("#")[1] for key in keys] == ["typed"]


def test_questions_about_rows_are_answered_beside_the_rows(visit):
    page = visit("your-data/")
    alert, code = page.get_by_role("alert").first, page.locator(".script textarea")
    rows = [f"P{i},{i % 5}.5,{i % 3}.25,{i % 2}" for i in range(20)]
    lines = ["land,2018,2019,2021", *rows[:10], "Subtotal,1,2,3", *rows[10:], "Max,4,7,1", "A note"]
    page.evaluate(DROP, "\n".join(lines))
    expect(alert).to_contain_text("Line 1 could be the column names")
    press(page, "Column names: line 1")
    expect(alert).to_contain_text("Line 24 has 1 value")
    press(page, "Last example: line 23")
    expect(page.locator("tr.doubt")).to_contain_text("Subtotal")
    press(page, "They are examples")
    expect(page.get_by_text("22 rows and 4 columns.")).to_be_visible()
    page.reload()
    expect(page.get_by_text("22 rows and 4 columns.")).to_be_visible()
    assert "header_line=1, last_line=23, skip_lines=[])" in code.input_value()
    page.get_by_text("How the file is read", exact=True).click()
    page.get_by_label("skip_lines").fill("12")
    page.get_by_label("skip_lines").press("Tab")
    expect(page.get_by_text("21 rows and 4 columns.")).to_be_visible()


def test_typed_rows_are_kept_and_run_as_they_stand(visit):
    page = visit("your-data/")
    box, report = page.get_by_label("paste or type"), page.locator('[data-part="report"]')
    text = "size,age,kind,weight\n" + "".join(
        f"{i},{i % 4},{'ab'[i % 2]},{i % 7}\n" for i in range(12)
    )
    box.fill(text)
    other = page.context.new_page()
    other.goto(page.url)
    other.get_by_label("paste or type").fill("another tab's rows")
    page.reload()
    expect(box).to_have_value(text)

    press(page, "Read these rows")
    expect(page.get_by_text("12 rows and 4 columns.")).to_be_visible()
    press(page, "Run")  # No column is clearly the label, so the reader must choose.
    expect(page.locator("[name=label]")).to_be_focused()
    page.locator("[name=label]").select_option("kind")
    page.locator("[name=positive]").select_option("a")
    page.get_by_role("checkbox", name="age").uncheck()

    page.evaluate("navigator.clipboard.writeText('20,1,a,3\\n21,2,b,2\\n')")
    box.press("ControlOrMeta+End")
    box.press("ControlOrMeta+v")
    expect(page.get_by_text("14 rows and 4 columns.")).to_be_visible()
    box.press("ControlOrMeta+z")
    expect(box).to_have_value(text)
    box.press_sequentially("30,1,a,5")
    press(page, "Run")
    expect(report).to_contain_text("Class 1 is a: 7 rows. Class 0 is b: 6 rows.")
    expect(page.get_by_role("checkbox", name="age")).not_to_be_checked()

    page.goto(f"{page.url}../")
    page.go_back()
    expect(report).to_contain_text("13 rows kept")
    box.press("ControlOrMeta+End")
    box.press_sequentially("\n31,1,b,5")
    expect(report).to_have_class("outdated")
    press(page, "Run")
    expect(report).to_contain_text("14 rows kept")
    other.reload()
    expect(other.get_by_label("paste or type")).to_have_value("another tab's rows")
