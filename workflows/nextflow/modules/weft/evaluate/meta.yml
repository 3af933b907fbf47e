name: weft_evaluate
description: Scores contigs for misassemblies, from alignments or from reads
keywords: [metagenomics, assembly, misassembly]
tools:
  - weft:
      description: Assembles short-read metagenomes and finds their misassemblies without references
      licence: [MIT]
input:
  - meta: {type: map, description: "The sample, as [id: 'gut', single_end: false]"}
  - contigs: {type: file, description: "Any assembler's contigs"}
  - bams: {type: file, description: "Alignments to the contigs, or [] with reads"}
  - reads1: {type: file, description: "First mates or single reads, a file for each library"}
  - reads2: {type: file, description: "Second mates in the same order, or [] for single reads"}
output:
  - scores: {type: file, description: "A score and a verdict for each contig"}
  - breakpoints: {type: file, description: "The misassemblies that pass the cut-off"}
  - corrected: {type: file, description: "The contigs, split at those"}
  - report: {type: file, description: "One self-contained HTML page"}
  - multiqc: {type: file, description: "MultiQC custom content"}
  - summary: {type: file, description: "Figures, options, time and memory"}
  - versions: {type: file, description: "Weft's version"}
