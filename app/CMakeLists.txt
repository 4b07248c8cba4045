file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(wganscape ${sources})
set_target_properties(wganscape PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_compile_definitions(wganscape PRIVATE WGANSCAPE_VERSION="${PROJECT_VERSION}")
target_link_libraries(wganscape PRIVATE wganscape::widgets wganscape_resources CLI11::CLI11 fmt::fmt Qt6::Core
                      nlohmann_json::nlohmann_json TBB::tbb)
optimise_lightly(wganscape)
install(TARGETS wganscape COMPONENT program)
