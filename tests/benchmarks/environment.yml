name: wganscape-benchmarks
channels:
  - conda-forge
dependencies:
  - python>=3.11
  - pot>=0.9.6
  - onnx
  - scipy
  - pandas
  - matplotlib-base
  - mypy
  - ruff
