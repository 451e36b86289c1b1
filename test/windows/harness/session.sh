#!/usr/bin/env bash
# Runs one Windows program in $WINEPREFIX, then ends that prefix's Wine server and whatever still runs on it.
set -euo pipefail
: "${WINEPREFIX:?}"
trap 'wineserver -k || true; wineserver -w' EXIT

# A new network namespace starts with its loopback down.
ip link set lo up 2>/dev/null || true

mkdir -p "$WINEPREFIX"
if [ ! -e "$WINEPREFIX/ready" ]; then
  echo "Creating the Wine prefix $WINEPREFIX" >&2
  # Node refuses to start on Wine's default version of Windows.
  { wineboot --init && wine winecfg -v win10 && wineserver -w; } >"$WINEPREFIX/setup.log" 2>&1 ||
    { cat "$WINEPREFIX/setup.log" >&2; exit 1; }
  touch "$WINEPREFIX/ready"
fi

# Programs hang when their server crashes, so the run ends with whichever of the two ends first (exit code 75).
wineserver --foreground --persistent &
server=$!
until wineserver -k0 2>/dev/null; do kill -0 "$server"; sleep 0.05; done
wine "$@" &
status=0
wait -n || status=$?
kill -0 "$server" 2>/dev/null || { echo "The Wine server ended before the tests did." >&2; exit 75; }
exit "$status"
