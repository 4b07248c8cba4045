cmake_minimum_required(VERSION 3.25)
project(wganscape VERSION 0.2.0 DESCRIPTION "Exact loss landscapes of Wasserstein GANs" LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF) # there are none, and a source that is scanned is left out of a unity build
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
option(BUILD_TESTING "Build the tests and benchmarks" ON)
# Without inlining, Eigen makes the solvers so slow that their tests would take hours.
set(WGANSCAPE_NUMERICS_FLAGS "" CACHE STRING "Further compiler flags for the core library and its tests")
set(WGANSCAPE_TEST_SPEC "~[.]" CACHE STRING "The tests that CTest runs, as Catch2 selects them")
include(GNUInstallDirs)

if(MSVC)
    add_compile_options(/W3 /utf-8)
else()
    # Without contraction, a formula gives the same atoms on every processor.
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -fno-math-errno
                        -ffp-contract=off)
    # Or else position-independent code keeps a function from being inlined into its own file.
    add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endif()
add_compile_definitions(QT_NO_KEYWORDS) # Qt's `emit` macro breaks oneTBB

find_package(Boost 1.74 REQUIRED NO_MODULE)
if(Boost_VERSION VERSION_LESS 1.81) # which would use std::unary_function, gone from libc++
    add_compile_definitions(BOOST_NO_CXX98_FUNCTION_BASE)
endif()
find_package(CLI11 2.1 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE) # 3.4 or 5, which each refuse a request for the other
find_package(fmt 9 REQUIRED)
find_package(hwy 1.0 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(Protobuf CONFIG QUIET) # Debian ships no such file, and CMake's own module misses what newer ones link
if(NOT Protobuf_FOUND)
    find_package(Protobuf REQUIRED)
endif()
find_package(ONNX REQUIRED)
if(TARGET ONNX::onnx_proto)
    set(onnxMessages ONNX::onnx_proto)
else()
    set(onnxMessages onnx_proto)
endif()
list(APPEND onnxMessages protobuf::libprotobuf) # their inline code calls it, and not every ONNX passes it on
find_package(Qt6 6.4 REQUIRED COMPONENTS Charts Core Gui Svg Widgets)
find_package(TBB 2021 REQUIRED)
find_package(tomlplusplus 3.3 REQUIRED)

# In a unity build, each folder's sources are compiled as one. Most of a file's time goes on Eigen's and Qt's
# templates, which its neighbours use too. `pattern` matches the folder in a source's path.
function(group_by_folder target pattern)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS ARGN)
        file(RELATIVE_PATH path ${CMAKE_CURRENT_SOURCE_DIR} ${source})
        string(REGEX MATCH "${pattern}" folder ${path})
        string(MAKE_C_IDENTIFIER "${folder}" folder)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
    endforeach()
endfunction()

# A library of all the sources under the named folders. Each layer links only those it may use.
function(add_layer name)
    list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE sourcePatterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${sourcePatterns})
    add_library(wganscape_${name} STATIC ${sources})
    group_by_folder(wganscape_${name} "^[a-z]+/" ${sources})
    add_library(wganscape::${name} ALIAS wganscape_${name})
    set_target_properties(wganscape_${name} PROPERTIES EXPORT_NAME ${name})
    target_include_directories(wganscape_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
    target_compile_features(wganscape_${name} PUBLIC cxx_std_20)
endfunction()

# For targets that only pass events and options on. Optimising them further takes longer than it ever saves.
function(optimise_lightly)
    foreach(target IN LISTS ARGN)
        target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O1>)
    endforeach()
endfunction()

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(resources)
add_subdirectory(app)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
