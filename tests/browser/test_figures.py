"""The browser's painter against the marks, and figures saved as files."""

import json
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from gallery import GALLERY, chart_of
from matplotlib.image import imread
from numpy.testing import assert_allclose

from perceptron_core.plots.marks import Arrow, Boxes, Dots, Label, Line, Region
from support import HOME

PAGE = "lessons/convergence/"
PAINT = """async (json) => {
  const [assets, chart] = JSON.parse(json);
  const { paint } = await import(assets + "shared/drawing/paint.js");
  const figure = document.querySelector("figure:has(svg.plot)");
  figure.querySelector("svg.plot").replaceWith(await paint(chart, "A test"));
  figure.scrollIntoView();
}"""
# Where each shape of the picture lies, in the chart's own points.
MEASURE = """async (json) => {
  const [assets, chart] = JSON.parse(json);
  const { frames } = await import(assets + "shared/drawing/layout.js");
  const svg = document.querySelector("svg[data-painted]");
  const read = (shape) => {
    const matrix = svg.getScreenCTM().inverse().multiply(shape.getScreenCTM());
    const { a, b, c, d, e, f } = matrix;
    const place = (x, y) => [a * x + c * y + e, b * x + d * y + f];
    const { x, y, width, height } = shape.getBBox();
    const { fill, stroke, fillOpacity } = getComputedStyle(shape);
    const lines = [...shape.querySelectorAll("tspan")].map((line) => line.textContent);
    return {
      origin: shape.tagName === "circle" ? place(x + width / 2, y + height / 2) : place(0, 0),
      box: [place(x, y), place(x + width, y + height)],
      path: shape.getAttribute("d"), text: lines.join("\\n") || shape.textContent,
      fill, stroke, fillOpacity,
    };
  };
  const within = (root, selector) => [...root.querySelectorAll(selector)].map(read);
  return JSON.stringify({
    frames: frames(chart),
    panels: [...svg.children].map((panel) => ({
      marks: [...panel.querySelectorAll(".mark")].map((mark) => within(mark, ":scope > *")),
      x: within(panel, '[data-part="x-axis tick label"] text'),
      y: within(panel, '[data-part="y-axis tick label"] text'),
      headings: within(panel, '[data-part="text"]:not(.mark) text'),
    })),
  });
}"""


def message(host, chart):
    """As one string, which Playwright passes far faster than many small values."""
    return json.dumps([host.url + "assets/", chart.as_json()])


def placed(points, panel, frame):
    """Where points belong in a frame."""
    shares = []
    for values, axis in zip(np.transpose(points), (panel.x, panel.y), strict=True):
        scale = np.log if axis.log else np.asarray
        start, end = scale(axis.limits)
        shares.append((scale(values) - start) / (end - start))
    across, down = shares[0] * frame["width"], (1 - shares[1]) * frame["height"]
    return np.column_stack([frame["left"] + across, frame["top"] + down])


def close(found, expected):
    assert_allclose(np.reshape(found, (-1, 2)), expected, atol=0.6)  # Plot aligns to half pixels.


def corners(path):
    return np.array(re.findall(r"(-?[\d.]+(?:e-\d+)?),(-?[\d.]+(?:e-\d+)?)", path), dtype=float)


def assert_painted(mark, shapes, panel, frame):
    known = mark.points[~np.isnan(mark.points[:, 0])]
    expected = placed(known, panel, frame)
    match mark:
        case Dots():
            close([shape["origin"] for shape in shapes], expected)
        case Line() | Region():
            close(corners(shapes[0]["path"]), expected)
            assert (
                shapes[0]["path"].count("M")
                == 1 + (np.diff(np.isnan(mark.points[:, 0]) * 1) < 0).sum()
            )
        case Arrow():
            close(corners(shapes[0]["path"])[:2], expected)
        case Boxes():
            for side, pick in ((-1, np.minimum), (1, np.maximum)):
                ends = [placed(known + s * mark.size / 2, panel, frame) for s in (side, -side)]
                close([shape["box"][side > 0] for shape in shapes], pick(*ends))
            opacity = [float(shape["fillOpacity"]) for shape in shapes]
            assert_allclose(opacity, mark.opacity, atol=1e-4)
        case Label():
            close(shapes[0]["origin"], expected + np.multiply(mark.shift, (1, -1)))
            assert shapes[0]["text"] == mark.text
    outlined = (
        isinstance(mark, Line | Arrow) or vars(mark).get("inside") or vars(mark).get("hollow")
    )
    if mark.colour != "#000000":  # Black becomes the page's ink.
        colour = "rgb({}, {}, {})".format(*bytes.fromhex(mark.colour[1:]))
        assert {shape["stroke" if outlined else "fill"] for shape in shapes} <= {colour}


def assert_legible(texts, chart):
    """No text leaves the picture, or runs into other text."""
    boxes = [np.sort(text["box"], axis=0) + np.array([[0], [-2]]) for text in texts]
    for index, (low, high) in enumerate(boxes):
        assert (low > -2).all() and (high < (chart.width, chart.height)).all(), texts[index]
        for other_low, other_high in boxes[:index]:
            assert not ((low < other_high) & (other_low < high)).all(), texts[index]


def test_the_browser_paints_the_marks(visit, host):
    page = visit(PAGE)
    for name, plot in GALLERY.items():
        chart = chart_of(plot)
        print(name)
        page.evaluate(PAINT, arguments := message(host, chart))
        found = json.loads(page.evaluate(MEASURE, arguments))
        *panels, key = found["panels"]
        texts = [names[0] for names in key["marks"][1::2]]
        assert [text["text"] for text in texts] == [mark.name for mark in chart.key]
        for panel, frame, seen in zip(chart.panels, found["frames"], panels, strict=True):
            marks = [mark for mark in panel.marks if len(mark.points)]
            for mark, shapes in zip(marks, filter(None, seen["marks"]), strict=True):
                assert_painted(mark, shapes, panel, frame)
            for index, (axis, ticks) in enumerate(((panel.x, seen["x"]), (panel.y, seen["y"]))):
                for (value, text), tick in zip(axis.ticks, ticks, strict=True):
                    point = [panel.x.limits[0], panel.y.limits[0]]
                    point[index] = value
                    at = placed([point], panel, frame)[0, index]
                    assert (tick["text"], tick["origin"][index]) == (
                        text,
                        pytest.approx(at, abs=0.6),
                    )
            headings = filter(None, [panel.title, panel.x.label, panel.y.label])
            assert [heading["text"] for heading in seen["headings"]] == list(headings)
            if panel.equal:
                shape = np.ptp(panel.x.limits) / np.ptp(panel.y.limits)
                assert frame["width"] / frame["height"] == pytest.approx(shape)
            texts += seen["x"] + seen["y"] + seen["headings"]
        assert_legible(texts, chart)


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
        assert "var(" not in source
        with png.path().open("rb") as file:
            pixels = (imread(file, format="png") * 255).round()
        assert pixels.shape[1] == 1920 and (pixels[0, 0] == 255).all()
        for colour in ("0b69b7ff", "c8500aff", "000000ff"):
            assert (pixels == list(bytes.fromhex(colour))).all(axis=2).sum() > 500

        page.evaluate(PAINT, message(host, chart_of(GALLERY["boundary"])))
        dot = figure.locator("circle").first
        assert dot.evaluate("dot => getComputedStyle(dot).fill") == "rgb(109, 184, 255)"


def test_a_failed_load_of_the_library_is_explained_and_tried_again(visit, host):
    page, arguments = visit(PAGE), message(host, chart_of(GALLERY["neuron"]))
    host.refused.append("plot.umd")
    with pytest.raises(Exception, match="The drawing library did not load"):
        page.evaluate(PAINT, arguments)
    host.refused[:] = ["nothing else"]  # The console reports the refusal later.
    page.evaluate(PAINT, arguments)
    assert "sum" in page.locator("svg[data-painted]").text_content()
