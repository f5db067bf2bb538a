name: Check and publish

on:
  pull_request:
  push:
    branches: [main]
    tags: ["v[0-9]*"]
  workflow_dispatch: # For a new fork, which has nothing to push.

permissions: {}

# One queue per ref, so that a push to main can never cancel a tag.
concurrency:
  group: course-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  check:
    name: Lint, types, tests and build
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - run: bash .ci/run # A copy that was committed on Windows has lost the file's run bit.
      - run: make build

  # This does not wait for the tests, some of which pin the text of the original lessons. It makes
  # a strict build, which stops at any false claim, failed solution or dead link.
  publish:
    name: Publish to GitHub Pages
    # A run by hand can name any branch, and only main may become `latest`.
    if: github.event_name == 'push' || github.ref == 'refs/heads/main'
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write # To push the gh-pages branch.
      pages: write # To ask for a Pages build.
    env:
      SITE_URL: ${{ vars.SITE_URL }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - name: Install, before any step holds the token
        run: make .venv/publish.stamp
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.ref_type == 'tag' && github.ref_name || '' }}
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "github-actions[bot]@users.noreply.github.com"
          gh auth setup-git
          make publish --old-file=.venv/publish.stamp
          if [ -n "$TAG" ]; then
            git fetch origin main
            git checkout FETCH_HEAD
          fi
      - name: Install what main pins, without the token
        if: github.ref_type == 'tag'
        run: make .venv/publish.stamp
      - name: Publish main again, so that its citations point to the new version
        if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
        run: make publish --old-file=.venv/publish.stamp
      # A push with the workflow's token starts no Pages build, so ask for one. actions/deploy-pages
      # cannot serve here: it goes by the commit, so it skips a tag on a commit that main deployed.
      - name: Ask Pages to serve the branch
        if: ${{ !cancelled() }} # A version may have been published before a later command failed.
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          has_pages=$(gh api "repos/$GITHUB_REPOSITORY" --jq .has_pages)
          if [ "$has_pages" = true ]; then
            gh api --method POST "repos/$GITHUB_REPOSITORY/pages/builds"
          else
            echo "::warning::Switch on Settings > Pages > Deploy from a branch > gh-pages, / (root)."
          fi
