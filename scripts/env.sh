# shellcheck shell=bash
# Puts the tools that scripts/setup installed on PATH. From bash: source scripts/env.sh
pg2click_deps=${SETUP_FOLDER:-$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)/.deps}
export PATH=$pg2click_deps/env/bin:$pg2click_deps/cmake/bin:$PATH:$pg2click_deps/bin
unset pg2click_deps
