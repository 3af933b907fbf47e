process WEFT_ASSEMBLE {
    tag "${meta.id}"
    label 'process_high'

    input:
    tuple val(meta), path(reads1, stageAs: 'r1_?/*'), path(reads2, stageAs: 'r2_?/*')

    output:
    tuple val(meta), path('*.contigs.fa.gz'), emit: contigs
    tuple val(meta), path('*.scaffolds.fa.gz'), emit: scaffolds
    tuple val(meta), path('*.graph.gfa.gz'), emit: graph
    tuple val(meta), path('*.depth.tsv'), emit: depth
    tuple val(meta), path('*.report.html'), emit: report
    tuple val(meta), path('*_mqc.json'), emit: multiqc
    tuple val(meta), path('summary.json'), emit: summary
    path 'versions.yml', emit: versions

    when:
    task.ext.when == null || task.ext.when

    script:
    def args = task.ext.args ?: ''
    def prefix = "'" + (task.ext.prefix ?: meta.id).toString().replace("'", "'\\''") + "'"
    def memory = task.memory ? "-m ${task.memory.toBytes()}" : ''
    def first = [reads1].flatten().collect { file -> "${meta.single_end ? '-r' : '-1'} ${file}" }
    def second = [reads2].flatten().collect { file -> "-2 ${file}" }
    """
    weft assemble ${args} ${(first + second).join(' ')} -o . --out-prefix ${prefix} --gzip -t ${task.cpus} ${memory}

    printf '"%s":\\n    weft: %s\\n' '${task.process}' "\$(weft --version | cut -d ' ' -f 2)" >versions.yml
    """

    stub:
    """
    touch stub.{contigs.fa.gz,scaffolds.fa.gz,graph.gfa.gz,depth.tsv,report.html,assemble_mqc.json} summary.json versions.yml
    """
}
