file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(wganscape ${sources})
target_compile_definitions(wganscape PRIVATE WGANSCAPE_VERSION="${PROJECT_VERSION}")
target_link_libraries(wganscape PRIVATE wganscape::widgets wganscape_resources CLI11::CLI11 fmt::fmt Qt6::Core
                      nlohmann_json::nlohmann_json TBB::tbb)
target_precompile_headers(wganscape PRIVATE <Eigen/Core> <functional> <map> <set> <fmt/format.h>)
install(TARGETS wganscape COMPONENT program)
