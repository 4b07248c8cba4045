find_package(Catch2 REQUIRED) # 2.13 or 3
find_package(Qt6 REQUIRED COMPONENTS Test)
include(Catch)

add_library(wganscape_test_main OBJECT main.cpp)
target_link_libraries(wganscape_test_main PUBLIC Catch2::Catch2)
target_include_directories(wganscape_test_main PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(wganscape_test_main PUBLIC WGANSCAPE_CATCH_VERSION=${Catch2_VERSION_MAJOR})

# One test program from all the sources under a folder.
function(add_tests folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(${folder}_tests ${sources})
    group_by_folder(${folder}_tests "^.*/" ${sources})
    target_link_libraries(${folder}_tests PRIVATE wganscape_test_main wganscape::scene wganscape_resources Qt6::Core
                          fmt::fmt ${ARGN})
    target_compile_definitions(${folder}_tests PRIVATE WGANSCAPE_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
    catch_discover_tests(${folder}_tests TEST_PREFIX "${folder}: " TEST_SPEC "${WGANSCAPE_TEST_SPEC}")
endfunction()

add_tests(core hwy::hwy TBB::tbb)
target_compile_options(core_tests PRIVATE ${WGANSCAPE_NUMERICS_FLAGS})
add_tests(scene ${onnxMessages})
add_tests(app nlohmann_json::nlohmann_json)
target_sources(app_tests PRIVATE ../app/progress_bar.cpp)
add_tests(ui wganscape::widgets Qt6::Test TBB::tbb)
if(NOT MSVC) # these compute little themselves, and optimising them would take longer than running them
    foreach(tests wganscape_test_main scene_tests app_tests ui_tests)
        target_compile_options(${tests} PRIVATE -O0)
    endforeach()
endif()
foreach(tests app_tests ui_tests) # these run the program, and the others need not wait for it
    target_compile_definitions(${tests} PRIVATE WGANSCAPE_PROGRAM="$<TARGET_FILE:wganscape>")
    add_dependencies(${tests} wganscape)
endforeach()

string(TOUPPER "${CMAKE_BUILD_TYPE}" buildType)
add_test(NAME "install: The documented example links against the installed library"
         COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DPAGE=${PROJECT_SOURCE_DIR}/docs/library.md
                 -DCOMPILER=${CMAKE_CXX_COMPILER} "-DFLAGS=${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${buildType}}"
                 "-DGENERATOR=${CMAKE_GENERATOR}" -P ${CMAKE_CURRENT_SOURCE_DIR}/install_test.cmake)

# Every header at once, so that a name which is defined twice cannot hide behind inlining.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ../core/*.h ../ui/*.h ../app/*.h)
list(TRANSFORM headers REPLACE ".+" "#include \"\\0\"\n")
string(JOIN "" includes ${headers})
file(CONFIGURE OUTPUT all_headers.cpp CONTENT "${includes}")
add_library(all_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/all_headers.cpp)
target_link_libraries(all_headers PRIVATE wganscape::widgets fmt::fmt hwy::hwy TBB::tbb tomlplusplus::tomlplusplus
                      ${onnxMessages})

add_subdirectory(benchmarks)

option(WGANSCAPE_FUZZ "Build the libFuzzer programs, which need Clang" OFF)
if(WGANSCAPE_FUZZ)
    add_subdirectory(fuzz)
endif()
