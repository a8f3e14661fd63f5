# scripts/manual builds this into site/. A new page needs one line under `nav`, or the build fails and names it.
site_name: Nearpair
site_description: Find out what a training set should be made of.
use_directory_urls: false # So that the pages also open straight from the disk.

nav:
  - README.md
  - Questions:
      - guides/label-next.md
      - guides/model-labels.md
      - guides/generated-rows.md
      - guides/wrong-labels.md
      - guides/leaks.md
      - guides/papers.md
  - Start:
      - install.md
      - tutorial.md
      - advise.md
      - results.md
      - glossary.md
  - Prepare the data:
      - audit.md
      - relabel.md
      - prepare.md
      - pick.md
      - annotating.md
  - Study and decide:
      - axes.md
      - budgets.md
      - adaptive.md
      - models.md
      - dashboard.md
      - cluster.md
      - extending.md
      - genes.md
  - Reference:
      - reference/commands.md
      - python.md
      - reference/python.md
      - data.md
      - search-spaces.md
      - learners.md
      - metrics.md
      - reports.md
      - output.md
  - Method:
      - method.md
      - analysis.md
      - performance.md
  - The project:
      - CHANGELOG.md
      - CONTRIBUTING.md
      - architecture.md
not_in_nav: results/index.md

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  font: false # Its fonts would come from Google.
  features: [content.code.copy, navigation.footer, navigation.sections, search.highlight]
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default, primary: white, accent: blue }
    - { media: "(prefers-color-scheme: dark)", scheme: slate, primary: black, accent: blue }

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      slugify: !!python/object/apply:pymdownx.slugs.slugify { kwds: { case: lower } } # GitHub's anchors.

hooks: [scripts/manual_site/hooks.py]
watch: [README.md, CHANGELOG.md, CONTRIBUTING.md]
