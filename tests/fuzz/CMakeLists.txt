# libFuzzer programs for the readers. The `fuzz` preset instruments the libraries for them.
foreach(reader formula scene table)
    add_executable(${reader}_fuzzer ${reader}_fuzzer.cpp)
    target_link_libraries(${reader}_fuzzer PRIVATE wganscape::scene)
    target_link_options(${reader}_fuzzer PRIVATE -fsanitize=fuzzer)
endforeach()
