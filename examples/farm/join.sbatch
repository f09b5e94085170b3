#!/bin/sh
# The last job that ./slurm submits. It joins the shares in the current folder, and removes them.
# Arguments: DOWEL FILM OUTPUT.mp4 [OPTION]...
#SBATCH --job-name=dowel-join
set -eu

dowel=$1 film=$2 output=$3
shift 3
"$dowel" join "$film" ./*.share -o "$output" --threads 1 "$@"
rm -f ./*.share ./.dowel-*.part
