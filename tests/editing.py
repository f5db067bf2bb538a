"""Type into a block as a reader does."""

from playwright.sync_api import expect

from support import press


def write(block, code):
    if block.get_by_role("button", name="Edit", exact=True).count():
        press(block, "Edit")
    block.get_by_role("textbox").focus()
    expect(block.locator(".cm-content")).to_be_focused()
    block.page.keyboard.press("ControlOrMeta+a")
    block.page.keyboard.insert_text(code)
