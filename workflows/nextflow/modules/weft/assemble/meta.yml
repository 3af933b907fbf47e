name: weft_assemble
description: Assembles a metagenome from short reads
keywords: [metagenomics, assembly, misassembly]
tools:
  - weft:
      description: Assembles short-read metagenomes and finds their misassemblies without references
      licence: [MIT]
input:
  - meta: {type: map, description: "The sample, as [id: 'gut', single_end: false]"}
  - reads1: {type: file, description: "First mates or single reads, a file for each library"}
  - reads2: {type: file, description: "Second mates in the same order, or [] for single reads"}
output:
  - contigs: {type: file, description: "Contigs, longest first"}
  - scaffolds: {type: file, description: "The contigs, joined across gaps by pairs"}
  - graph: {type: file, description: "The assembly graph in GFA 1"}
  - depth: {type: file, description: "MetaBAT2's depth table"}
  - report: {type: file, description: "One self-contained HTML page"}
  - multiqc: {type: file, description: "MultiQC custom content"}
  - summary: {type: file, description: "Figures, options, time and memory"}
  - versions: {type: file, description: "Weft's version"}
