# Today's compilers and libraries, for ./do newest.
channels: [conda-forge]
dependencies:
  - gxx
  - cmake
  - ninja
  - qt6-main
  - qt6-charts
  - libgl-devel
  - eigen>=5
  - libboost-headers
  - libboost-devel
  - tbb-devel
  - libhwy
  - fmt
  - tomlplusplus
  - libonnx
  - libprotobuf
  - nlohmann_json
  - cli11
  - catch2>=3
  - lemon
