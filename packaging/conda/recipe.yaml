# Wraps the archive that scripts/package builds:
#   rattler-build build --recipe packaging/conda --channel conda-forge --output-dir target/conda
context:
  version: 0.1.0

package:
  name: weft
  version: ${{ version }}

source:
  path: ../../target/weft-${{ version }}-linux-x86_64.tar.gz

build:
  number: 0
  skip: not (linux and x86_64)
  script: cp -RP bin lib share "$PREFIX"
  # The archive is relocatable as it is.
  dynamic_linking:
    binary_relocation: false
  prefix_detection:
    ignore: true

requirements:
  run:
    - __glibc >=2.17

tests:
  - script:
      - weft assemble -1 "$PREFIX/share/weft/testdata/R1.fq.gz" -2 "$PREFIX/share/weft/testdata/R2.fq.gz" -o out
      - test -s out/contigs.fa

about:
  summary: Assembles short-read metagenomes and finds their misassemblies without references
  license: MIT
  license_file: share/doc/weft/LICENSE
