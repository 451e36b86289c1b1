name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  check:
    name: ${{ matrix.os }}, Node ${{ matrix.node }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, ubuntu-latest]
        # The oldest supported release and the newest LTS.
        node: ["20.19", "lts/*"]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: npm ci --include=dev --ignore-scripts
      - run: npm run lint
      - run: npm run typecheck
      - run: npm test
      - if: ${{ !cancelled() && runner.os == 'Windows' }}
        run: npm run test:windows
      - name: Run the script frame on IronPython 2.7 and 3.4, from their makers' releases
        if: ${{ !cancelled() && runner.os == 'Windows' }}
        shell: pwsh
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          $env:IRONPYTHON = @(foreach ($release in @('ironpython2', 'ipy-2.7.12', '2.7.12'), @('ironpython3', 'v3.4.2', '3.4.2')) {
            $repository, $tag, $version = $release
            $folder = Join-Path $env:RUNNER_TEMP $repository
            gh release download $tag --repo "IronLanguages/$repository" --pattern "IronPython.$version.zip" --output "$folder.zip"
            Expand-Archive "$folder.zip" $folder
            (Get-Item "$folder\net4*\ipy.exe").FullName
          }) -join ';'
          if (($env:IRONPYTHON -split ';').Count -ne 2) { throw 'An interpreter is missing' }
          npm run test:ironpython
