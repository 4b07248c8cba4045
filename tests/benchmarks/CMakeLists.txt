# Timings, as ratios to a peer in one run. They are never part of the tests: run.py drives them.
add_executable(timings timings.cpp)
target_link_libraries(timings PRIVATE wganscape::scene wganscape_resources fmt::fmt hwy::hwy TBB::tbb)

add_executable(window_timings window_timings.cpp)
target_link_libraries(window_timings PRIVATE wganscape::widgets wganscape_resources fmt::fmt Qt6::Test)
