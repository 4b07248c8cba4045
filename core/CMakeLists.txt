add_layer(core support measure generator transport laws loss landscape training)
target_link_libraries(wganscape_core PUBLIC Eigen3::Eigen Boost::headers PRIVATE fmt::fmt hwy::hwy hwy::hwy_contrib
                      TBB::tbb)
target_compile_options(wganscape_core PRIVATE ${WGANSCAPE_NUMERICS_FLAGS})
# Highway includes these files in themselves, once per instruction set.
set_source_files_properties(generator/program/batch.cpp transport/kernels.cpp transport/min_plus.cpp transport/pair_kernels.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# A network's inner loops, once for each instruction set. The layer's own copy is the plain one.
set(denseKernels generator/network/dense_kernels.cpp)
set_source_files_properties(${denseKernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_DEFINITIONS
                            WGANSCAPE_KERNELS=plainKernels)
function(add_dense_kernels name)
    set(copy ${CMAKE_CURRENT_BINARY_DIR}/${name}_kernels.cpp)
    file(CONFIGURE OUTPUT ${copy} CONTENT "#include \"core/${denseKernels}\"\n")
    target_sources(wganscape_core PRIVATE ${copy})
    # Always optimised: a function of the standard library that was not inlined might be linked for all callers.
    set(options -O3 -fno-trapping-math -fno-sanitize=all -w ${ARGN})
    set_source_files_properties(${copy} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "${options}"
                                COMPILE_DEFINITIONS "WGANSCAPE_KERNELS=${name}Kernels;Eigen=Eigen_${name}")
endfunction()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT MSVC)
    add_dense_kernels(avx2 -mavx2 -mfma)
    add_dense_kernels(avx512 -mavx512f -mavx512dq -mavx512vl -mfma)
    target_compile_definitions(wganscape_core PRIVATE WGANSCAPE_X86_KERNELS)
endif()

add_layer(scene files table onnx scene results report)
target_link_libraries(wganscape_scene PUBLIC wganscape::core PRIVATE Qt6::Core fmt::fmt TBB::tbb tomlplusplus::tomlplusplus
                      ${onnxMessages})
