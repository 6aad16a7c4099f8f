# shellcheck shell=bash
# The name by which older scripts source set_env.sh.

# shellcheck source=runtime/toolkit/set_env.sh
source "$(dirname -- "${BASH_SOURCE[0]:-$0}")/../set_env.sh"
