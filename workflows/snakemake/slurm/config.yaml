# For Snakemake 7: add `--profile workflows/snakemake/slurm`. SBATCH_PARTITION and SBATCH_ACCOUNT choose the queue.
cluster-sync: >-
  sbatch --wait --job-name=weft-{rule} --cpus-per-task={threads} --mem={resources.mem_mb}M
  --time={resources.runtime} --output=slurm-%x-%j.log
default-resources:
  - runtime=240
jobs: 100
latency-wait: 60
rerun-incomplete: true
