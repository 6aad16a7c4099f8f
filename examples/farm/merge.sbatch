#!/usr/bin/env bash
#SBATCH --job-name=vusim-merge
#SBATCH --time=10
#
# Joins what shard.sbatch left. Its exit status is that of the whole run, or 2 if a shard is missing.
#
# usage: sbatch --dependency=afterany:ARRAY merge.sbatch FOLDER run|cosim|fuzz|explore
set -euo pipefail

folder=$1 command=$2

if [[ $command == explore ]]; then
  exec "${VUSIM:-vusim}" merge "$folder/shards" --out "$folder"
fi
exec "${VUSIM:-vusim}" merge "$folder"/shards/*.json \
  --json "$folder/report.json" --junit "$folder/report.xml" --coverage "$folder/coverage.json"
