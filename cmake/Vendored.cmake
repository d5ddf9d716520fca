# Imports `pg_query` and `cjson`, as scripts/setup compiled them from cmake/vendored.
if(EMSCRIPTEN)
  set(vendored_target wasm)
else()
  set(vendored_target native)
endif()
set(vendored ${PG2CLICK_DEPS}/vendored-${vendored_target})
if(NOT EXISTS ${vendored}/libpg_query.a)
  message(FATAL_ERROR "Dependencies are missing. Run: scripts/setup ${vendored_target}")
endif()

add_library(cjson STATIC IMPORTED GLOBAL)
set_target_properties(cjson PROPERTIES IMPORTED_LOCATION ${vendored}/libcjson.a)
target_include_directories(cjson INTERFACE ${PG2CLICK_DEPS}/src/cjson)
target_link_libraries(cjson INTERFACE m)

set(pg_query ${PG2CLICK_DEPS}/src/libpg_query)
add_library(pg_query STATIC IMPORTED GLOBAL)
set_target_properties(pg_query PROPERTIES IMPORTED_LOCATION ${vendored}/libpg_query.a)
target_include_directories(pg_query INTERFACE ${pg_query} ${pg_query}/src ${pg_query}/src/include
                                              ${pg_query}/src/postgres/include)
# The archive has functions that call parts of libpg_query which were not compiled.
if(APPLE)
  target_link_options(pg_query INTERFACE LINKER:-dead_strip)
elseif(NOT EMSCRIPTEN)
  target_link_options(pg_query INTERFACE LINKER:--gc-sections)
  target_link_libraries(pg_query INTERFACE Threads::Threads m)
endif()
