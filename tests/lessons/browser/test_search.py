"""Search, as a reader uses it."""

import re

from playwright.sync_api import expect

from support import LESSONS, ROOT

GLOSSARY = (ROOT / "docs/reference/glossary.md").read_text("utf-8")
TERMS = {
    spelling: anchor
    for names, anchor in re.findall(r"^(.+) \{#([\w-]+)\}\n: ", GLOSSARY, re.MULTILINE)
    for spelling in names.split(", ")
}
# The top hit is the first link on show that names a section.
SEARCH = """async (queries) => {
  const box = document.querySelector("[data-md-component=search-query]");
  const list = document.querySelector(".md-search-result__list");
  const type = (query, done) => new Promise((resolve) => {
    const watcher = new MutationObserver(() => done() && (watcher.disconnect(), resolve()));
    watcher.observe(list.parentElement, { childList: true, subtree: true });
    box.value = query;
    box.dispatchEvent(new KeyboardEvent("keyup"));
  });
  const hits = {};
  for (const query of queries) {
    await type("", () => !list.children.length);
    await type(query, () => list.children.length || /No match/.test(list.parentNode.textContent));
    const top = list.querySelector(":scope > :first-child > a[href*='#']");
    hits[query] = top?.href.split("/latest/")[1];
  }
  return hits;
}"""
# The page shows ten results at a time, so this asks its worker for the best section of every page.
EVERY_RESULT = """async (queries) => {
  const worker = new Worker(JSON.parse(document.getElementById("__config").textContent).search);
  const answer = () => new Promise((resolve) => (worker.onmessage = resolve));
  const index = await (await fetch("search/search_index.json")).json();
  worker.postMessage({ type: 0, data: { ...index, options: {} } });
  await answer();
  const results = {};
  for (const query of queries) {
    worker.postMessage({ type: 2, data: query });
    results[query] = (await answer()).data.data.items.map(([best]) => best.location);
  }
  return results;
}"""
MAINTAINERS = re.compile("reference/(architecture|formats|publishing|speed|writing)/")


def test_every_term_in_every_spelling_leads_to_its_definition(visit):
    assert len(set(TERMS.values())) == GLOSSARY.count("\n: ")  # Every entry has an anchor.
    page = visit("")
    page.get_by_role("textbox", name="Search").press_sequentially("standardize")
    expect(page.locator(".md-search-result__item").first).to_contain_text(
        "Subtract a column's mean"
    )

    typed = {spelling.lower(): anchor for spelling, anchor in TERMS.items()}
    typed |= {"back propagation": "back-propagation", "standardization": "standardise"}
    expected = {query: f"reference/glossary/#{anchor}" for query, anchor in typed.items()}
    expected["train"] = "reference/api/#perceptron_core.train"
    found = page.evaluate(SEARCH, [*expected])
    assert not (astray := {q: hit for q, hit in found.items() if hit != expected[q]}), str(astray)

    page.get_by_role("textbox", name="Search").fill("")
    page.get_by_role("textbox", name="Search").press_sequentially("backpropagation")
    page.locator(".md-search-result__link[href$='#back-propagation']").click()
    expect(page.locator("dt:target")).to_be_in_viewport()


def test_a_reader_finds_options_and_tools_before_the_maintainers_pages(visit):
    options, common = ["learning_rate", "fire_at_zero", "seed"], ["slides", "figure", "python"]
    found = visit("").evaluate(EVERY_RESULT, [*options, *common, "excel", "xlsx", "normalization"])
    for query in options:
        assert "reference/api/#perceptron_core.train" in found[query][:3], found[query]
    assert found["excel"][0].startswith("your-data/")
    assert found["xlsx"][0].startswith("your-data/")
    assert found["normalization"][0] == "reference/glossary/#normalise"
    for query in common:
        for_maintainers = [bool(MAINTAINERS.match(address)) for address in found[query]]
        assert any(for_maintainers) and for_maintainers == sorted(for_maintainers), found[query]


def test_the_glossary_has_every_term_that_a_lesson_sets_in_bold():
    known = [spelling.lower() for spelling in TERMS]
    for lesson in LESSONS:
        text = (ROOT / f"docs/lessons/{lesson}.md").read_text("utf-8")
        prose = re.sub(r"```.*?```", "", text, flags=re.DOTALL)
        for bold in re.findall(r"\*\*(.+?)\*\*", " ".join(prose.split())):
            if re.fullmatch(r"[a-z0-9/-]+( [a-z]+){0,2}", bold) and bold != "simulated":
                assert any(name.startswith(bold.removesuffix("s")) for name in known), bold
