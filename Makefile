# The first of these that is new enough makes .venv. On macOS, python3 often is not.
PYTHON ?= python3 python3.15 python3.14 python3.13 python3.12 python3.11
NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
CONSTRAINTS ?= constraints.txt
BIN := .venv/bin
# A fork that changes the lessons has deleted the second folder.
BROWSER_TESTS := $(wildcard tests/browser tests/lessons/browser)
export NO_MKDOCS_2_WARNING := 1
export TAG REMOTE

.PHONY: serve build pdf test test-browser lint lint-js bench publish

serve: .venv/site.stamp
	$(BIN)/mkdocs serve $(if $(PORT),--dev-addr 127.0.0.1:$(PORT))

build: .venv/site.stamp
	$(BIN)/mkdocs build

pdf: .venv/publish.stamp
	echo '{INHERIT: mkdocs.yml, extra: {pdf: true}}' | $(BIN)/mkdocs build --config-file -
	@echo Wrote site/*.pdf

test: .venv/dev.stamp
	$(BIN)/pytest --numprocesses=2 --dist=loadfile $(addprefix --ignore=,$(BROWSER_TESTS))

test-browser: .venv/dev.stamp
	$(BIN)/pytest --numprocesses=2 --dist=loadfile $(BROWSER_TESTS)

lint: .venv/dev.stamp lint-js
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/zizmor --offline --quiet .github
	$(BIN)/python -m scripts.lint_workflows

lint-js: .venv/dev.stamp
	$(BIN)/python -m scripts.lint_js $(if $(FIX),--fix) $(FILES)

bench: .venv/dev.stamp
	PYTHONPATH=tests $(BIN)/python -m scripts.bench

publish: .venv/publish.stamp
	$(BIN)/python -m scripts.publish

# A .venv whose Python is too old, or gone, is made again. One without pip is given it.
.venv/%.stamp: pyproject.toml $(CONSTRAINTS)
	@$(BIN)/python $(NEW_ENOUGH) && exit; \
	for python in $(PYTHON); do "$$python" $(NEW_ENOUGH) && exec "$$python" -m venv --clear .venv; done; \
	echo "The course needs Python 3.11 or later. Install one, or add PYTHON=/path/to/python." >&2; exit 1
	@$(BIN)/python -c 'import pip' 2>/dev/null || $(BIN)/python -m ensurepip
	$(BIN)/python -m pip install --quiet $(addprefix --constraint ,$(CONSTRAINTS)) --editable ".[$*]"
	@touch $@
