name: Game

on: [push, pull_request]

permissions:
  contents: read
  security-events: write # to show findings beside their lines

jobs:
  game:
    runs-on: ubuntu-latest
    container: debian:12 # Flyback installs its packages by their names in Debian
    timeout-minutes: 30
    steps:
      - name: Install Flyback
        env:
          # A variable overrides the address. One that needs a token belongs in a secret.
          FLYBACK_URL: ${{ secrets.FLYBACK_URL || vars.FLYBACK_URL || '@FLYBACK_URL@' }}
          DEBIAN_FRONTEND: noninteractive
        run: |
          if [ -z "$FLYBACK_URL" ]; then
            echo "::error::Set the repository variable FLYBACK_URL to Flyback's git URL, in Settings > Secrets and variables > Actions."
            exit 1
          fi
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates git make
          git clone --depth 1 -- "$FLYBACK_URL" "$RUNNER_TEMP/flyback"
          make -C "$RUNNER_TEMP/flyback" install

      - uses: actions/checkout@v5

      - name: Build and check
        run: make check CHECK_FLAGS="--sarif build/check.sarif"

      - name: Test
        run: make test

      - name: Show the findings
        if: ${{ !cancelled() && hashFiles('build/check.sarif') != '' }}
        continue-on-error: true # a private repository may not have code scanning
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: build/check.sarif

      - name: Keep the game
        uses: actions/upload-artifact@v6
        with:
          name: game
          path: |
            build/*@EXTENSION@
            !build/fb_*
