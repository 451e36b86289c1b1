name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - name: Check that the tag names this version
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq --no-install-recommends wixl msitools
      - name: Build, with Node from nodejs.org checked against its SHASUMS256.txt
        run: npm run package -- --node=nodejs.org && npm pack --ignore-scripts --pack-destination=release
      - uses: actions/upload-artifact@v4
        with:
          name: built
          path: release

  try:
    needs: build
    runs-on: windows-latest
    timeout-minutes: 15
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: built
      - name: Install, run the demo, and remove
        shell: pwsh
        run: |
          $msi = (Get-Item *.msi).FullName
          function Invoke-Msi($verb) {
            $code = (Start-Process msiexec -ArgumentList $verb, "`"$msi`"", '/qn' -Wait -PassThru).ExitCode
            if ($code) { throw "msiexec $verb ended with $code" }
          }
          Invoke-Msi '/i'
          $env:Path = [Environment]::GetEnvironmentVariable('Path', 'Machine')
          pyrevit-tui demo | Out-Host
          if ($LASTEXITCODE) { throw 'The demo failed' }
          Invoke-Msi '/x'
          if (Test-Path "$env:ProgramFiles\pyrevit-tui") { throw 'Files were left behind' }

  publish:
    needs: try
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - uses: actions/download-artifact@v4
        with:
          name: built
          path: release
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq --no-install-recommends msitools osslsigncode
      - run: npm ci --include=dev --ignore-scripts
      # Nothing is signed until these two secrets exist. A signing service's own action goes in this step's place.
      - name: Sign the MSI
        env:
          CERTIFICATE: ${{ secrets.SIGNING_PFX_BASE64 }}
          PASSWORD: ${{ secrets.SIGNING_PASSWORD }}
        run: |
          if [ -z "$CERTIFICATE" ]; then echo "::notice::The files are unsigned."; exit 0; fi
          msi=$(echo release/*.msi)
          base64 -d <<<"$CERTIFICATE" >"$RUNNER_TEMP/key.pfx"
          printf %s "$PASSWORD" >"$RUNNER_TEMP/password"
          osslsigncode sign -pkcs12 "$RUNNER_TEMP/key.pfx" -readpass "$RUNNER_TEMP/password" -h sha256 \
            -ts http://timestamp.digicert.com -in "$msi" -out "$RUNNER_TEMP/signed.msi"
          mv "$RUNNER_TEMP/signed.msi" "$msi"
      - name: Write the checksums and the winget manifest
        run: npm run package:describe -- release "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME"
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --draft --notes-file CHANGELOG.md release/*.* release/winget/*
