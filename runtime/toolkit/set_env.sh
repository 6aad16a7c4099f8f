# shellcheck shell=bash
# Source this, and scripts that were written for the vendor's toolkit find vusim in its place.

# Links are not followed, so that a tree of links from `cp -as` is a toolkit with its own opp/.
ASCEND_HOME_PATH=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]:-$0}")" > /dev/null && pwd)
export ASCEND_HOME_PATH
export ASCEND_INSTALL_PATH=$ASCEND_HOME_PATH
export ASCEND_HOME_DIR=$ASCEND_HOME_PATH
export ASCEND_TOOLKIT_HOME=$ASCEND_HOME_PATH
export ASCEND_AICPU_PATH=$ASCEND_HOME_PATH
export ASCEND_OPP_PATH=$ASCEND_HOME_PATH/opp

# vusim_put_first LIST FOLDER
vusim_put_first() {
  local list
  list=$(printenv "$1" || true)
  [[ $list: == "$2":* ]] || export "$1=$2${list:+:$list}"
}
vusim_put_first PATH "$ASCEND_HOME_PATH/bin"
vusim_put_first LD_LIBRARY_PATH "$ASCEND_HOME_PATH/lib64"
vusim_put_first CMAKE_PREFIX_PATH "$ASCEND_HOME_PATH/lib64/cmake"
unset -f vusim_put_first
