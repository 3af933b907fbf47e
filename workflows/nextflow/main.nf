// Reads to contigs, misassembly scores and one MultiQC report. It needs weft and multiqc on the PATH.
//
//     nextflow run workflows/nextflow --samples samples.csv
//
// The sheet has the columns sample, fastq_1 and fastq_2, and a row for each library. An empty fastq_2 means single reads.

include { WEFT_ASSEMBLE } from './modules/weft/assemble/main'
include { WEFT_EVALUATE } from './modules/weft/evaluate/main'

process MULTIQC {
    input:
    path figures

    output:
    path 'multiqc_report.html'

    script:
    """
    multiqc ${figures}
    """
}

workflow {
    if (!params.samples) {
        error 'name the sample sheet: --samples samples.csv'
    }
    def sheet = file(params.samples, checkIfExists: true)
    def reads = Channel.of(sheet.text.replace('\uFEFF', ''))
        .splitCsv(header: true, strip: true, quote: '"')
        .filter { row -> row.values().any() }
        .map { row ->
            if (!(row.sample ==~ /\w[\w.-]*/ && row.fastq_1)) {
                error "${sheet}: each row needs a fastq_1, and a sample of letters, digits and _.-, with commas between: ${row}"
            }
            [row.sample, [row.fastq_1, row.fastq_2].findAll().collect { name -> file(sheet.parent.resolve(name), checkIfExists: true) }]
        }
        .groupTuple()
        .map { sample, libraries ->
            if (libraries*.size().unique().size() > 1) {
                error "${sheet}: sample ${sample} mixes paired and single libraries"
            }
            def single = libraries[0].size() == 1
            [[id: sample, single_end: single], libraries*.first(), single ? [] : libraries*.last()]
        }

    WEFT_ASSEMBLE(reads)
    WEFT_EVALUATE(WEFT_ASSEMBLE.out.contigs.join(reads).map { meta, contigs, first, second -> [meta, contigs, [], first, second] })
    MULTIQC(WEFT_ASSEMBLE.out.multiqc.mix(WEFT_EVALUATE.out.multiqc).map { _meta, figures -> figures }.collect())
}
