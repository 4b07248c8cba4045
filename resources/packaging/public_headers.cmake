# The headers that docs/library.md names, and those that they include. The install test checks that no other is needed.
function(install_headers folder)
    list(TRANSFORM ARGN REPLACE ".+" "${PROJECT_SOURCE_DIR}/core/${folder}/\\0.h" OUTPUT_VARIABLE headers)
    install(FILES ${headers} DESTINATION ${includeDir}/core/${folder})
endfunction()

install_headers(files files)
install_headers(generator encloser evaluator freedom generator generator_on_plane placement plane series smooth_evaluator)
install_headers(generator/network activation graph network_generator)
install_headers(landscape ball_bounds grid hypotheses jumps kinks landscape probe)
install_headers(landscape/full full_probe)
install_headers(loss full_loss loss problem)
install_headers(measure atoms law measure metric)
install_headers(onnx onnx)
install_headers(report csv data_export)
install_headers(results height_map loss_slice neighbourhood network_run probed_point producer profile race
                remainder results snapshot swept_landscape traced_kinks warm_loss)
install_headers(scene annotations dataset experiments fitting model parameter_space planes problem_spec scene scene_file training_kind)
install_headers(support error immutable job limits numeric random ranges scalar_field)
install_headers(table table table_format)
install_headers(training dirac_gan learner minibatch network network_gan optimiser regulariser run_spec
                sampler trainee trainer)
install_headers(transport critic plan)
