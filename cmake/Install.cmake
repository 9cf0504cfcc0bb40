# Installs the headers and the CMake package. memssa_export installs targets.
include(CMakePackageConfigHelpers)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ ${PROJECT_BINARY_DIR}/include/
  TYPE INCLUDE
  FILES_MATCHING PATTERN "*.h" PATTERN "*.h.inc" PATTERN "*.td"
  PATTERN CMakeFiles EXCLUDE
  )

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/MemSSA)
install(EXPORT MemSSATargets NAMESPACE MemSSA:: DESTINATION ${package_dir})
configure_package_config_file(cmake/MemSSAConfig.cmake.in
  package/MemSSAConfig.cmake
  INSTALL_DESTINATION ${package_dir}
  PATH_VARS CMAKE_INSTALL_INCLUDEDIR
  )
write_basic_package_version_file(package/MemSSAConfigVersion.cmake
  COMPATIBILITY SameMinorVersion
  )
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_dir})
