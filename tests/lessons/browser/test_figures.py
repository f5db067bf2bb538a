"""The browser's painter against Matplotlib, the size of text, and figures saved as files."""

import io
import json
from functools import partial
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import numpy as np
import pytest
from gallery import GALLERY, chart_of
from matplotlib.image import imread

from perceptron_core import Perceptron, plots
from perceptron_course.site.write.svg import inline
from support import HOME, LESSONS

plt.switch_backend("agg")
PAGE = "lessons/convergence/"
PAINT = """async (json) => {
  const [home, chart] = JSON.parse(json);
  const { paint } = await import(home + "assets/shared/drawing/paint.js");
  const figure = document.querySelector("figure:has(svg.plot)");
  figure.querySelector("svg.plot").replaceWith(await paint(chart, "A test"));
  figure.scrollIntoView();
}"""
# Replace the page's contents by a figure for each picture: markup as it is, and a chart painted.
SHOW = """async (json) => {
  const [home, pictures] = JSON.parse(json);
  const { paint } = await import(home + "assets/shared/drawing/paint.js");
  const article = document.querySelector("article");
  article.replaceChildren();
  document.querySelector(".md-header").remove();
  for (const picture of pictures) {
    const figure = article.appendChild(document.createElement("figure"));
    if (picture.panels) figure.append(await paint(picture, "A test"));
    else figure.innerHTML = picture;
  }
}"""
# For each picture, each line of text: its words, its size over the prose's, and its box.
TEXTS = """() => JSON.stringify(
  [...document.querySelectorAll("article svg:is(.plot, .plane, .curves)")]
  .filter((svg) => svg.checkVisibility())
  .map((svg) => {
    const size = (node) => Number.parseFloat(getComputedStyle(node).fontSize);
    const { x, y, width, height } = svg.getBoundingClientRect();
    const texts = [...svg.querySelectorAll("text")].map((text) => {
      const { a, b } = text.getScreenCTM();
      const { left, top, right, bottom } = text.getBoundingClientRect();
      const ratio = (size(text) * Math.hypot(a, b)) / size(svg.closest("figure") ?? svg);
      return [text.textContent, ratio, [left - x, top - y, right - x, bottom - y]];
    });
    return { width, height, texts: texts.filter(([words]) => words.trim()) };
  }))"""
UNFOLD = "document.querySelectorAll('details').forEach((d) => (d.open = !(d.hidden = false)))"


def built(plot, name):
    figure, svg = plot(), io.StringIO()
    with plt.rc_context({"svg.fonttype": "none"}):
        figure.savefig(svg, format="svg")
    plt.close(figure)
    return inline(svg.getvalue(), name, "A test")


def resize(page, width):
    page.set_viewport_size({"width": width, "height": 900})
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def assert_legible(picture, name):
    """Text is the size of the prose, stays in the picture, and runs into no other text."""
    for index, (words, ratio, (left, top, right, bottom)) in enumerate(picture["texts"]):
        assert 0.8 <= ratio <= 1.1, (name, words)
        assert min(left, top, picture["width"] - right, picture["height"] - bottom) > -2, (
            name,
            words,
        )
        for other, _, box in picture["texts"][:index]:
            shared = np.minimum((right, bottom), box[2:]) - np.maximum((left, top), box[:2])
            assert shared.min() < 2, (name, words, other)


def test_thousands_of_points_need_few_elements(visit, host):
    page, X = visit(PAGE), np.random.default_rng(0).normal(size=(2000, 2))
    chart = chart_of(partial(plots.boundary, Perceptron([1, 1], 0), X, X[:, 0] > 0))
    page.evaluate(PAINT, json.dumps([host.url, chart.as_json()]))
    assert 0 < page.locator("[data-painted] *").count() < 100


def test_a_redraw_looks_like_the_built_figure(visit, host):
    page, pictures = visit(PAGE), []
    for index, plot in enumerate(GALLERY.values()):
        pictures += [built(plot, f"test-{index}"), chart_of(plot).as_json()]
    page.evaluate(SHOW, json.dumps([host.url, pictures]))
    for width in (1440, 480, 420, 360):  # One for each size of ink.
        resize(page, width)
        found = json.loads(page.evaluate(TEXTS))
        for name, first, second in zip(GALLERY, found[::2], found[1::2], strict=True):
            assert_legible(first, name)
            assert len(first["texts"]) == len(second["texts"]), name
            for words, _, box in first["texts"]:
                twins = np.array([twin for same, _, twin in second["texts"] if same == words])
                assert abs(twins - box).max(axis=1).min() < 2.5, (name, words)

    # Dots, lines and tints: no patch of 4 by 4 pixels differs much, with the text hidden.
    page.add_style_tag(content="svg text { display: none }")
    tops = "all => all.map((s) => [s.getBoundingClientRect().top + scrollY, s.clientHeight])"
    places = page.locator("svg.plot").evaluate_all(tops)
    pixels = imread(io.BytesIO(page.screenshot(full_page=True)))[..., :3]
    for name, (top, height), (other, _) in zip(GALLERY, places[::2], places[1::2], strict=True):
        rows = int(height) // 4 * 4
        first, second = (pixels[round(at) : round(at) + rows] for at in (top, other))
        patches = (first - second).reshape(rows // 4, 4, -1, 4, 3).mean(axis=(1, 3))
        assert first.std() > 0.02 and abs(patches).max() < 0.3, name


def test_the_labels_of_an_update_keep_apart(visit, host):
    rng, calls = np.random.default_rng(0), []
    for rate in (0.01, 0.1, 0.25, 1, 3) * 6:
        before, x = Perceptron(rng.integers(-3, 4, 2), rng.integers(-2, 3)), rng.integers(-3, 4, 2)
        step = rate * (1 - 2 * before.predict(x))
        after = Perceptron(before.weights + step * x, before.bias + step)
        calls.append(partial(plots.one_update, before, after, x))
    page = visit(PAGE)
    page.evaluate(SHOW, json.dumps([host.url, [chart_of(call).as_json() for call in calls]]))
    resize(page, 360)
    for call, picture in zip(calls, json.loads(page.evaluate(TEXTS)), strict=True):
        assert_legible(picture, call.args)


@pytest.mark.parametrize("address", ["workbench/", *(f"lessons/{name}/" for name in LESSONS)])
def test_the_text_of_every_figure_and_control_is_the_size_of_the_prose(visit, address):
    page = visit(address)
    page.evaluate(UNFOLD)
    for control in page.locator("figure > .control").all():
        control.scroll_into_view_if_needed()
        control.locator("svg").first.wait_for()
    for width in (360, 820, 1440):
        resize(page, width)
        pictures = json.loads(page.evaluate(TEXTS))
        assert pictures
        for picture in pictures:
            for words, ratio, _ in picture["texts"]:
                assert 0.8 <= ratio <= 1.1, (width, words)


def test_a_wide_table_is_shaded_on_the_side_that_has_more(visit):
    page = visit(PAGE)
    page.locator("article").evaluate(
        """(article) => { article.innerHTML = [3, 300].map((ems) =>
          `<div class="scroll"><div style="width: ${ems}em; height: 2em"></div></div>`
        ).join("") }"""
    )
    narrow, wide = page.locator(".scroll").all()

    def shaded(frame):
        row = imread(io.BytesIO(frame.screenshot()))[10, :, 0]
        return [bool(row[edge] < 0.85) for edge in (2, -3)]

    assert (shaded(narrow), shaded(wide)) == ([False, False], [False, True])
    wide.evaluate("frame => frame.scrollTo(frame.scrollWidth, 0)")
    assert shaded(wide) == [True, False]


def test_figures_without_an_id_are_saved_under_different_names(visit):
    page, names = visit("workbench/"), []
    for button in page.get_by_role("button", name="as SVG").all():
        with page.expect_download() as saving:
            button.click()
        names.append(saving.value.suggested_filename)
    assert len(set(names)) == len(names) > 1 and names[0] == "workbench-figure-1.svg"


def test_a_figure_is_saved_in_light_colours_with_its_credit(visit, host):
    page = visit(PAGE, color_scheme="dark")
    figure = page.locator("figure:has(svg.plot)").first
    name, number = figure.get_attribute("id"), figure.locator("figcaption b").text_content()[:-1]

    def save(kind):
        with page.expect_download() as saving:
            figure.get_by_role("button", name=f"Download {number} as {kind}").click()
        return saving.value

    for redrawn in (False, True):
        svg, png = save("SVG"), save("PNG")
        stem = name + "-redrawn" * redrawn
        assert (svg.suggested_filename, png.suggested_filename) == (f"{stem}.svg", f"{stem}.png")
        source = svg.path().read_text("utf-8")
        words = "".join(t.text for t in ElementTree.fromstring(source).findall("{*}text"))
        for part in (
            number,
            "The Perceptron Course, version ",
            "CC BY 4.0",
            HOME,
            f"{PAGE}#{name}",
        ):
            assert part in words
        assert ("Redrawn by a reader" in words) == redrawn
        assert "var(" not in source and "calc(" not in source
        with png.path().open("rb") as file:
            pixels = (imread(file, format="png") * 255).round()
        assert pixels.shape[1] == 1920 and (pixels[0, 0] == 255).all()
        for colour in ("0b69b7ff", "c8500aff", "000000ff"):
            assert (pixels == list(bytes.fromhex(colour))).all(axis=2).sum() > 300

        page.evaluate(PAINT, json.dumps([host.url, chart_of(GALLERY["boundary"]).as_json()]))
        dot = figure.locator("marker > path[style*='0b69b7']").first
        assert dot.evaluate("dot => getComputedStyle(dot).fill") == "rgb(109, 184, 255)"


def test_a_saved_figure_credits_its_data(visit):
    page = visit("lessons/digits/")
    with page.expect_download() as saving:
        page.locator("#figure-some-digits").get_by_role("button", name="as SVG").click()
    lines = ElementTree.parse(saving.value.path()).findall("{*}text")
    assert any("Alpaydin and Kaynak" in line.text and "CC BY 4.0" in line.text for line in lines)
