import pytest
from editing import write
from pages import html, read
from playwright.sync_api import expect

from perceptron_course.site.release import vendor
from support import LESSONS, ROOT

PAGES = [
    "",
    "workbench/",
    *(
        f"{path.relative_to(ROOT / 'docs').with_suffix('').as_posix()}/"
        for path in sorted(ROOT.glob("docs/**/*.md"))
        if path.name != "index.md"
    ),
]
UNFOLD = "document.querySelectorAll('details').forEach((d) => (d.open = !(d.hidden = false)))"
OVERLAPS = """() => [...document.querySelectorAll("svg.plot")].flatMap((svg) => {
  if (!svg.checkVisibility()) return [];
  const frame = svg.getBoundingClientRect();
  const labels = [...svg.querySelectorAll("text")]
    .map((t) => [t.textContent, t.getBoundingClientRect()]);
  const shared = (a, b) => Math.min(
    Math.min(a.right, b.right) - Math.max(a.left, b.left),
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
  return labels.filter(([text, box], i) => text.trim() && (
    box.left < frame.left - 1 || box.right > frame.right + 1 ||
    box.top < frame.top - 1 || box.bottom > frame.bottom + 1 ||
    Math.max(box.height, box.width) < 9 ||
    labels.slice(0, i).some(([, other]) => shared(box, other) > 2))).map(([text]) => text);
})"""

# Scrolls through the page, and lists each control that a click would miss somewhere. A control may
# pass under the site's header, and on a phone under the playground's picture, which joins it.
COVERED = """() => {
  const controls = [...document.querySelectorAll(
    "article :is(button, input, select, textarea, summary, a[href]):not(.headerlink, .scroll *)"
  )].filter((control) => control.checkVisibility() && control.offsetWidth > 1);
  const [missed, reached] = [new Set(), new Set()];
  for (let top = 0; top < document.documentElement.scrollHeight; top += innerHeight / 8) {
    scrollTo({ top, behavior: "instant" });
    for (const control of controls) {
      const { x, y, width, height } = control.getClientRects()[0];
      const hit = document.elementFromPoint(x + width / 2, y + height / 2);
      if (!hit || hit.closest(".md-header")) continue;
      if (innerWidth < 600 && hit.matches("#bench .plane") && control.closest(".panel")) continue;
      const right = control.contains(hit) || hit.closest("label")?.control === control;
      (right ? reached : missed).add(control);
    }
  }
  return controls.filter((control) => missed.has(control) || !reached.has(control))
    .map((control) => control.outerHTML.slice(0, 90));
}"""
# Whatever is cut off at the side must scroll, and show a shadow there.
CUT_WITHOUT_A_CUE = """() => [...document.querySelectorAll(
  "article :not(svg *, math *, textarea, input, select)")]
  .filter((part) => part.scrollWidth > part.clientWidth + 2)
  .filter((part) => {
    const { overflowX, backgroundImage } = getComputedStyle(part);
    const hasCue = overflowX === "auto" && backgroundImage.includes("gradient");
    return overflowX !== "visible" && !hasCue;
  }).map((part) => part.outerHTML.slice(0, 120))"""


def violations(page):
    packages = vendor.npm_packages((("axe-core", vendor.pinned("devDependencies")["axe-core"]),))
    page.evaluate((packages / "axe-core/axe.min.js").read_text("utf-8"))
    found = page.evaluate("axe.run({ resultTypes: ['violations'] }).then((r) => r.violations)")
    return [(v["id"], n["html"][:150], n["failureSummary"]) for v in found for n in v["nodes"][:3]]


@pytest.mark.parametrize(
    ("path", "scheme", "width"),
    [(path, "light", 1280) for path in PAGES]
    + [(path, "dark", 360) for path in PAGES if not path.startswith("slides/")],
)
def test_a_page_is_accessible_and_fits(visit, path, scheme, width):
    size = {"width": width, "height": 800}
    page = visit(path, color_scheme=scheme, viewport=size, reduced_motion="reduce")
    page.evaluate(UNFOLD)
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    if not path.startswith("slides/"):
        assert page.evaluate(COVERED) == []
        assert page.evaluate(CUT_WITHOUT_A_CUE) == []
    page.evaluate("document.querySelectorAll('.control').forEach((control) => control.remove())")
    assert page.evaluate(OVERLAPS) == []
    assert page.evaluate("document.getAnimations().length") == 0


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_an_open_editor_and_its_verdict_are_accessible(visit, scheme):
    page = visit("lessons/learning-from-mistakes/", color_scheme=scheme, reduced_motion="reduce")
    task = page.locator("#exercise-debug")
    write(task, "def fit(X, y, epochs=10):\n    w, b = X[0] + 1, 1\n    return w, b")
    task.get_by_role("button", name="Check").click()
    task.get_by_role("button", name="Step through").click()
    task.get_by_role("button", name="First difference").click()
    expect(task.locator(".replay svg")).to_have_count(2)
    assert violations(page) == []


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_first_load_is_light(visit, host, lesson):
    host.sent.clear()
    visit(f"lessons/{lesson}/").wait_for_load_state("networkidle")
    assert sum(host.sent.values()) <= 400_000


def test_a_lesson_is_complete_without_javascript(visit):
    page = visit("lessons/learning-from-mistakes/", java_script_enabled=False)
    for selector in ("math", "svg.plot", "samp", "#exercise-and pre code", "details.hint >> nth=4"):
        expect(page.locator(selector).first).to_be_visible()
    expect(page.locator("article :is(button, textarea):visible")).to_have_count(0)


def test_a_lesson_prints_as_published_whatever_the_reader_did(visit, host):
    host.refused.append("pyodide")
    path, size = "lessons/learning-from-mistakes/", {"width": 640, "height": 900}
    fresh, page = (visit(path, viewport=size, color_scheme=scheme) for scheme in ("light", "dark"))
    page.locator("#exercise-and textarea").fill("mine = 1")
    write(page.locator("[data-runnable]").first, "edited = 2")
    page.get_by_label("NAND", exact=True).check()
    page.locator("details.hint > summary").first.click()
    page.evaluate("document.activeElement.blur(), scrollTo(0, 0)")
    page.mouse.move(0, 0)
    for each in (fresh, page):
        each.emulate_media(media="print")
    assert page.evaluate("getComputedStyle(document.documentElement).colorScheme") == "normal"
    assert page.screenshot(full_page=True) == fresh.screenshot(full_page=True)
    unwanted = "button, textarea, input, nav, :is(.hint, .solution, .source) > summary"
    expect(page.locator(f":is({unwanted}):visible")).to_have_count(0)
    expect(page.locator("#exercise-and pre code")).to_be_visible()
    clipped = "(all) => all.filter((e) => e.scrollWidth > e.clientWidth + 1).length"
    assert page.locator("pre, pre code").evaluate_all(clipped) == 0


@pytest.mark.parametrize(
    ("words", "section"),
    [("XOR", "#xor"), ("bias", "#bias"), ("learning rate", "#the-learning-rate")],
)
def test_search_finds_the_section(visit, words, section):
    page = visit("")
    page.get_by_role("textbox", name="Search").fill(words)
    page.keyboard.press("End")
    # A result is a page, shown with its best section. The glossary comes first.
    best = page.locator(".md-search-result__item:nth-child(-n + 3) > a")
    expect(best.and_(page.locator(f"[href$='fundamentals/{section}']"))).to_be_visible()


def test_no_line_breaks_between_a_formula_and_its_punctuation(visit):
    page = visit("")
    lesson = html(read("Some words, and then ($a + b$), $c$, and $d$."))
    broken = """(paragraph) => {
      document.querySelector("article").innerHTML = paragraph;
      const box = document.querySelector("article p");
      const middle = ({ top, bottom }) => (top + bottom) / 2;
      return Array.from({ length: 300 }, (_, n) => n + 60).filter((width) => {
        box.style.width = `${width}px`;
        return [...box.querySelectorAll("math")].some((formula) => {
          const mark = new Range();
          mark.setStart(formula.nextSibling, 0);
          mark.setEnd(formula.nextSibling, 1);
          return middle(mark.getBoundingClientRect()) > formula.getBoundingClientRect().bottom + 5;
        });
      });
    }"""
    assert page.evaluate(broken, str(lesson.p)) == []
    lesson.p.span.unwrap()  # Without our markup, the browser does break the line there.
    assert page.evaluate(broken, str(lesson.p)) != []


def test_the_footer_links_the_licences_of_the_libraries(visit):
    page = visit("numpy/")
    page.get_by_role("link", name="Licences of the libraries").click()
    expect(page.locator("body")).to_contain_text("reveal.js")


def test_a_link_lands_on_its_exercise(visit):
    page = visit("lessons/learning-from-mistakes/#exercise-debug")
    page.wait_for_load_state("networkidle")
    assert 40 < page.locator("#exercise-debug").bounding_box()["y"] < 100


def test_a_citation_can_be_copied(visit):
    page = visit("cite/")
    page.locator(".language-bibtex").first.get_by_role("button", name="Copy").click()
    assert page.evaluate("navigator.clipboard.readText()").startswith("@misc{perceptron-course")
