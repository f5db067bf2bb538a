site_name: The title in CITATION.cff replaces this
site_description: Learn the perceptron by running it. Every weight, table and figure is computed by the code beside it.
strict: true

nav:
  - Home: index.md
  - NumPy primer: numpy.md
  - Lessons: # Numbered in this order.
      - Fundamentals: lessons/fundamentals.md
      - Learning from mistakes: lessons/learning-from-mistakes.md
      - Why it converges: lessons/convergence.md
      - Real data: lessons/real-data.md
      - The loss behind the rule: lessons/loss.md
      - Beyond XOR: lessons/beyond-xor.md
      - Reading digits: lessons/digits.md
  - Try it:
      - Playground: playground.md
      - Your data: your-data.md
      - Workbench: workbench.ipynb
  - Look it up:
      - Notation and glossary: reference/glossary.md
      - API: reference/api.md
      - Running and saving code: reference/running-code.md
      - Bibliography: reference/bibliography.md
  - Teach or adapt it: # One level down, so that the sidebar shows these folded.
      - For instructors:
          - Teaching: teaching.md
          - Slides: slides/index.md
          - Sheets: sheets.md
          - Marking: marking.md
          - Citing: cite.md
      - For maintainers:
          - Writing a lesson: reference/writing.md
          - Building and publishing: reference/publishing.md
          - Architecture: reference/architecture.md
          - Storage formats: reference/formats.md
          - Speed: reference/speed.md

not_in_nav: |
  /slides/*.md

exclude_docs: |
  _theme/
  *.bib
  assets/screenshot.png

watch:
  - perceptron_core
  - perceptron_course
  - CITATION.cff
  - package.json

validation:
  omitted_files: info
  absolute_links: warn
  anchors: ignore # perceptron_course/site/links.py checks them in the finished HTML.

theme:
  name: material
  custom_dir: docs/_theme
  font: false
  favicon: assets/icon.svg
  icon:
    logo: material/chart-scatter-plot
  features:
    - content.code.annotate
    - content.code.copy
    - navigation.sections
    - navigation.footer
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Switch to dark mode }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-sunny, name: Switch to light mode }

extra_css:
  - assets/shared/drawing/figures.css
  - assets/lesson/lesson.css
  - assets/course.css

# All that Material's reference pages teach, but for diagrams, which load from another host.
# The course plugin typesets formulas, so arithmatex is not needed.
markdown_extensions:
  - abbr
  - admonition
  - attr_list
  - def_list
  - footnotes
  - md_in_html
  - sane_lists
  - toc:
      permalink: "#"
      permalink_title: Link to this section
      toc_depth: 3
  - pymdownx.betterem
  - pymdownx.blocks.caption
  - pymdownx.caret
  - pymdownx.critic
  - pymdownx.details
  - pymdownx.emoji
  - pymdownx.highlight:
      pygments_lang_class: true
  - pymdownx.inlinehilite
  - pymdownx.keys
  - pymdownx.mark
  - pymdownx.saneheaders
  - pymdownx.snippets:
      check_paths: true
  - pymdownx.superfences
  - pymdownx.tabbed:
      alternate_style: true
  - pymdownx.tasklist:
      custom_checkbox: true
  - pymdownx.tilde

plugins:
  - markdown-exec:
      languages: [python]
      ansi: false
  - search:
      separator: '[\s\-,:;?()]+' # By default, punctuation is part of the word before it.
  - course:
      solutions: true # Or false, or the pages whose solutions are out: [numpy.md, lessons/loss.md]
      retired: # Published addresses that are gone on purpose.
        - /reference/api/#perceptron_core.learner.Learner
        - /reference/api/#perceptron_core.learner.Learner.correct
        - /reference/api/#perceptron_core.learner.Learner.inputs
        - /reference/api/#perceptron_core.learner.Learner.mistakes
        - /reference/api/#perceptron_core.learner.Learner.model
        - /reference/api/#perceptron_core.learner.Learner.most_right
        - /reference/api/#perceptron_core.learner.Learner.totals
  - mkdocs-jupyter:
      include: ["*.ipynb"]
      ignore: ["*.md", "*.py"]
      execute: true
      allow_errors: true # perceptron_course/site/write/workbench.py fails the build, and names the cell.
      cache: false
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            show_source: true
            show_labels: false
            show_root_heading: true
            show_root_full_path: false
            heading_level: 3
            members_order: source
            docstring_section_style: list
            filters: ["!^_"]
