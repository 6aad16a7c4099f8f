# Installs a project's operators from their sources, which must stay where they are.
# shellcheck shell=bash disable=SC2154 # OperatorProject.cmake puts the lists before this
set -eu

usage="usage: ${0##*/} [--install-path=FOLDER]"
into=${ASCEND_OPP_PATH:-}
for word; do
  case $word in
    --install-path=?*) into=${word#*=} ;;
    --quiet | --force) ;;
    --help) echo "$usage" && exit ;;
    *) echo "$usage" >&2 && exit 2 ;;
  esac
done
if [[ -z $into ]]; then
  echo "${0##*/}: source the toolkit's set_env.sh, or give --install-path=FOLDER" >&2
  exit 2
fi

"$vusim" install-operator "${arguments[@]}" --into "$into"
for index in "${!files[@]}"; do
  install -D --target-directory="$into/vendors/$name/${file_folders[index]}" "${files[index]}"
done
