#!/usr/bin/env bash
# sbatch workflows/sbatch/weft.sbatch R1.fq.gz R2.fq.gz OUT
#
# Weft takes its threads and memory from the allocation. If the job is requeued or submitted again, it resumes.
#SBATCH --job-name=weft
#SBATCH --cpus-per-task=16
#SBATCH --mem=32G
#SBATCH --time=4:00:00
#SBATCH --requeue
set -euo pipefail
r1=$1 r2=$2 out=$3

weft assemble -1 "$r1" -2 "$r2" -o "$out/assemble" --sample "$(basename "$out")"
weft evaluate "$out/assemble/contigs.fa" -1 "$r1" -2 "$r2" -o "$out/evaluate" --sample "$(basename "$out")"
