include(CMakePackageConfigHelpers)

# What goes with the program, which app/ installs. Its scenes and lessons are compiled into it.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
configure_file(wganscape.1.in wganscape.1 @ONLY)
set(manual ${CMAKE_CURRENT_BINARY_DIR}/wganscape.1)
file(ARCHIVE_CREATE OUTPUT ${manual}.gz PATHS ${manual} FORMAT raw COMPRESSION GZip)
install(FILES ${manual}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES wganscape.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES wganscape.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES ../icons/wganscape.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ TYPE DOC)

# The libraries, for find_package(wganscape).
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
set(packageDir ${CMAKE_INSTALL_LIBDIR}/cmake/wganscape)
write_basic_package_version_file(wganscape-config-version.cmake COMPATIBILITY SameMajorVersion)
set(includeDir ${CMAKE_INSTALL_INCLUDEDIR}/wganscape)
install(TARGETS wganscape_core wganscape_scene EXPORT wganscape-targets INCLUDES DESTINATION ${includeDir})
include(public_headers.cmake)
install(EXPORT wganscape-targets NAMESPACE wganscape:: DESTINATION ${packageDir})
install(FILES wganscape-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/wganscape-config-version.cmake
        DESTINATION ${packageDir})

# One Debian package for each of the two.
set(CPACK_GENERATOR DEB)
set(CPACK_COMPONENTS_ALL program library)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_PACKAGE_CONTACT "The wganscape project")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME wganscape)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION
    "Draws the Wasserstein-1 loss of a small generator over its parameters, and
finds where it is not differentiable. Has a window and a command line.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS "fonts-inter, fonts-stix, qt6-qpa-plugins, qt6-wayland")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS ffmpeg)

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libwganscape-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "Static libraries, headers and CMake files for its solvers and readers.")
string(JOIN ", " CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS libboost-dev libeigen3-dev libfmt-dev libhwy-dev
       libonnx-dev libprotobuf-dev libtbb-dev libtomlplusplus-dev qt6-base-dev)
include(CPack)
