# Publishes the site on GitHub Pages, once every check has passed. docs/hosting/site.md says how to switch
# that on.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  # One job, so that the site is built by the code and the tools that have just passed.
  build:
    runs-on: ubuntu-24.04
    container:
      image: debian:bookworm
      options: --init # some tests end processes, and wait until they are gone
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: bash .ci/run
      - run: python3 run.py site public
      - uses: actions/upload-pages-artifact@v4
        with:
          path: public

  deploy:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
