#!/usr/bin/env bash
#SBATCH --job-name=vusim-shard
#SBATCH --cpus-per-task=1
#SBATCH --time=60
#
# One task of the array. N is an argument, and not the array's size, so that one shard can be submitted again.
#
# usage: sbatch --array=1-N shard.sbatch N FOLDER run|cosim|fuzz|explore [ARGS...]
set -euo pipefail

count=$1 shards=$2/shards command=$3
shift 3
index=${SLURM_ARRAY_TASK_ID:?this runs as a task of a job array}

if [[ $command == explore ]]; then
  outputs=(--out "$shards")
else
  outputs=(--json "$shards/$index.json" --coverage "$shards/$index.coverage.json")
fi
exec "${VUSIM:-vusim}" "$command" --shard "$index/$count" --jobs "${SLURM_CPUS_PER_TASK:-1}" "${outputs[@]}" "$@"
