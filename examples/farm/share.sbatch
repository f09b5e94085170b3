#!/bin/sh
# One task of the array that ./slurm submits. It writes K.share in the current folder.
# Arguments: DOWEL FILM N [OPTION]...
#SBATCH --job-name=dowel-share
set -eu

dowel=$1 film=$2 count=$3 k=$SLURM_ARRAY_TASK_ID
shift 3
exec "$dowel" render "$film" --chunk "$k/$count" -o "$k.share" \
    --threads "${SLURM_CPUS_PER_TASK:-1}" "$@"
