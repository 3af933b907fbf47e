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

// The sheet's rows, each as a sample and its one or two files' names.
def readSheet(sheet) {
    def columns = ['sample', 'fastq_1', 'fastq_2']
    def lines = sheet.getText('UTF-8').readLines()
    def start = Math.max(0, lines.findIndexOf { line -> line.toLowerCase().contains('fastq_1') })
    def separator = [',', ';', '\t'].max { candidate -> (lines[start] ?: '').count(candidate) }
    def rows = sheet.splitCsv(skip: start, sep: separator, strip: true, quote: '"', charset: 'UTF-8')
    def titles = (rows[0] ?: []).collect { title -> title?.toLowerCase()?.replaceAll(/\W/, '') }
    if (!titles.containsAll(columns)) {
        error "${sheet}: needs a line with the titles ${columns.join(',')}, as CSV or TSV in UTF-8"
    }
    def libraries = rows.drop(1).collect { row -> columns.collect { column -> row[titles.indexOf(column)] } }.findAll { row -> row.any() }
    if (!libraries) {
        error "${sheet}: lists no sample"
    }
    def names = libraries.collect { row -> row[0] ?: '' }
    if (names.toUnique { name -> name.toLowerCase().replaceAll(/\.+$/, '') }.size() < names.toUnique().size()) {
        error "${sheet}: two samples' names differ only in case or a final dot"
    }
    libraries.collect { sample, first, second ->
        if (!(sample ==~ /\w[\w.-]*/ && first)) {
            error "${sheet}: each row needs a fastq_1, and a sample of letters, digits and _.-: ${[sample, first, second]}"
        }
        [sample, [first, second].findAll()]
    }
}

workflow {
    if (!params.samples) {
        error 'name the sample sheet: --samples samples.csv'
    }
    def sheet = file(params.samples, checkIfExists: true)
    def reads = Channel.fromList(readSheet(sheet))
        .map { sample, names -> [sample, names.collect { name -> file(sheet.parent.resolve(name), checkIfExists: true) }] }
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
