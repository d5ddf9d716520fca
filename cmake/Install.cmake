# `cmake --install`. Every path is relative to the prefix, so an installation can be moved.
include(CMakePackageConfigHelpers)

# The C library. It exports pg2click.h and nothing else, so the PostgreSQL parser and the cJSON
# inside it cannot clash with a host program's.
add_library(pg2click_library SHARED $<TARGET_OBJECTS:pg2click_core>)
set_target_properties(
  pg2click_library PROPERTIES OUTPUT_NAME pg2click EXPORT_NAME pg2click VERSION ${PROJECT_VERSION}
                              SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_link_libraries(pg2click_library PRIVATE pg_query cjson)
target_include_directories(pg2click_library INTERFACE $<INSTALL_INTERFACE:include>)
if(APPLE)
  target_link_options(pg2click_library PRIVATE LINKER:-exported_symbol,_pg2click_*)
else()
  # nodelete: the parser frees a thread's memory when the thread ends, maybe after dlclose.
  target_link_options(pg2click_library PRIVATE LINKER:-z,nodelete
                      LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map)
endif()

install(TARGETS pg2click_library EXPORT pg2click LIBRARY DESTINATION lib)
install(FILES core/include/pg2click.h DESTINATION include)
install(EXPORT pg2click NAMESPACE pg2click:: FILE pg2clickConfig.cmake
        DESTINATION lib/cmake/pg2click)
write_basic_package_version_file(pg2clickConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/pg2clickConfigVersion.cmake DESTINATION lib/cmake/pg2click)
configure_file(cmake/pg2click.pc.in pg2click.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/pg2click.pc DESTINATION lib/pkgconfig)

# The program, and what `pg2click serve` needs.
set_target_properties(pg2click-full PROPERTIES INSTALL_RPATH $ORIGIN/../lib/pg2click)
install(TARGETS pg2click-full pg2click-clickhouse RUNTIME DESTINATION libexec)
install(TARGETS pg2click RUNTIME DESTINATION bin)
install(PROGRAMS scripts/package/pg2click-fetch-engines DESTINATION bin)
install(DIRECTORY ${PROJECT_BINARY_DIR}/site examples DESTINATION share/pg2click)
install(PROGRAMS scripts/setup DESTINATION share/pg2click/scripts)
install(FILES scripts/env.sh scripts/fetch.sh scripts/pins.sh DESTINATION share/pg2click/scripts)
install(DIRECTORY docs DESTINATION share/doc/pg2click)
install(FILES LICENSE THIRD_PARTY_NOTICES.md DESTINATION share/doc/pg2click)

# install_with(SCRIPT ARGUMENT...): runs a script of scripts/package on the built program.
function(install_with script)
  list(JOIN ARGN "\" \"" arguments)
  install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND \"${NODE}\"
    \"${PROJECT_SOURCE_DIR}/scripts/package/${script}\" \"$<TARGET_FILE:pg2click-full>\" \"${arguments}\")")
endfunction()

set(prefix "\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}")
install_with(manual.ts ${prefix}/share)
install_with(bundle_libraries.ts ${PG2CLICK_DEPS}/env ${prefix}/lib/pg2click
             ${prefix}/share/doc/pg2click/libraries)
