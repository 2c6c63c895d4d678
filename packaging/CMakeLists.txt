include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tilecount)
write_basic_package_version_file(tilecount-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS tilecount EXPORT tilecount-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT tilecount-targets NAMESPACE tilecount:: DESTINATION ${config_folder})
install(FILES tilecount-config.cmake ../cmake/dependencies.cmake
        ${CMAKE_CURRENT_BINARY_DIR}/tilecount-config-version.cmake DESTINATION ${config_folder})
install(DIRECTORY ../include/tilecount TYPE INCLUDE)
install(TARGETS tilecount_command)
if(TILECOUNT_MPI)
  install(TARGETS tilecount_mpi)
endif()
install(FILES tilecount.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completion.bash RENAME tilecount
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(DIRECTORY ../docs ../examples TYPE DOC)
install(FILES ../README.md TYPE DOC)
install(FILES ../LICENSE RENAME copyright TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The tilecount project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libcairo2, fonts-dejavu-core")
# Only programs that link the library need these.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "libgmp-dev, libflint-dev, libmpfr-dev, libfmt-dev, libpugixml-dev, libpng-dev, libcadical-dev, \
libsuitesparse-dev, libplanarity-dev")
include(CPack)
