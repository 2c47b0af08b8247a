# Once, in the repository's settings under Pages, choose GitHub Actions as the source.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: python -m pip install .
      # They are named, so that a network that cannot be had stops the run rather than go missing from the site.
      - run: pyengine site "$RUNNER_TEMP/www" -model b6c96 -model b10c128 -model b10c384
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/www

  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
