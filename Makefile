PYTHON ?= python3
CONSTRAINTS ?= constraints.txt
BIN := .venv/bin
export NO_MKDOCS_2_WARNING := 1
export TAG REMOTE

.PHONY: serve build pdf test lint lint-js bench publish

serve: .venv/site.stamp
	$(BIN)/mkdocs serve

build: .venv/site.stamp
	$(BIN)/mkdocs build

pdf: .venv/publish.stamp
	COURSE_PDF=1 $(BIN)/mkdocs build
	@echo "Wrote site/perceptron-course.pdf"

test: .venv/dev.stamp
	$(BIN)/pytest --numprocesses=2 --dist=loadfile

lint: .venv/dev.stamp lint-js
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/zizmor --offline --quiet .github
	PYTHONPATH=docs $(BIN)/python -m scripts.lint_workflows

lint-js: .venv/dev.stamp
	PYTHONPATH=docs $(BIN)/python -m scripts.lint_js $(if $(FIX),--fix) $(FILES)

bench: .venv/dev.stamp
	PYTHONPATH=docs:tests $(BIN)/python -m scripts.bench

publish: .venv/publish.stamp
	PYTHONPATH=docs $(BIN)/python -m scripts.publish

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/%.stamp: pyproject.toml $(CONSTRAINTS) | $(BIN)/pip
	$(BIN)/pip install --quiet $(addprefix --constraint ,$(CONSTRAINTS)) --editable ".[$*]"
	@touch $@
