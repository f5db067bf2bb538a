import re
import shutil

from playwright.sync_api import expect

from perceptron_course.site.release import vendor
from support import Host, build, cut_off, fence, press, small_course

PAGE = "# Page\n" + fence("import numpy as np\nprint(np.arange(4).sum())")


def edit_and_run(browser, tmp_path, cdn):
    """Build with no npm and no package index, and run a block with `cdn` as the outside world."""
    folder = small_course(tmp_path / "course", {"page.md": PAGE})
    assert build(folder, **cut_off(tmp_path / "cache")).returncode == 0
    with Host(folder / "site") as host, browser.new_context() as context:
        context.route(lambda url: not url.startswith(host.url), cdn)
        page = context.new_page()
        page.goto(f"{host.url}page/")
        block = page.locator("[data-runnable]")
        press(block, "Edit")
        expect(block.get_by_role("textbox")).to_be_visible()
        press(block, "Run")
        status = block.get_by_role("status")
        expect(status).to_contain_text(re.compile("Finished|missing|Could not (load|download)"))
        has_editor = block.locator(".cm-content").is_visible()
        return status.text_content(), block.locator("samp").text_content(), has_editor


def test_the_pinned_packages_come_from_a_cdn(browser, tmp_path):
    pins = vendor.pinned("dependencies")
    packages = vendor.npm_packages(tuple(pins.items()))
    numpy = vendor.wheels("numpy", vendor.NUMPY)
    shutil.copytree(numpy, tmp_path / "cache" / numpy.name)

    def cdn(route):
        address = route.request.url.removeprefix(f"{vendor.CDN}/")
        name, version, file = re.fullmatch(r"(.+)@([^/]+)/(.+)", address).groups()
        assert version == pins[name]
        route.fulfill(path=packages / name / file, headers={"Access-Control-Allow-Origin": "*"})

    assert edit_and_run(browser, tmp_path, cdn) == ("Finished.", "6\n", True)


def test_with_no_network_run_says_what_is_missing(browser, tmp_path):
    status, _, has_editor = edit_and_run(browser, tmp_path, lambda route: route.abort())
    assert "NumPy for the browser is missing" in status
    assert not has_editor
