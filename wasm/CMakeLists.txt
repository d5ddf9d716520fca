# pg2click.wasm, with no Emscripten runtime around it: src/instance.ts is the whole loader.
set(exports
    malloc free strlen wasm_translate wasm_failure wasm_explain pg2click_version pg2click_free
    pg2click_functions pg2click_workload pg2click_catalog_new pg2click_catalog_free
    pg2click_catalog_problems pg2click_catalog_ddl pg2click_catalog_snapshot
    pg2click_catalog_describe pg2click_catalog_sample_rows pg2click_catalog_sample_tables
    pg2click_sample_statements pg2click_without_credentials)
list(TRANSFORM exports PREPEND _)
list(JOIN exports , exports)

add_executable(pg2click_wasm entry.c)
set_target_properties(pg2click_wasm PROPERTIES OUTPUT_NAME pg2click SUFFIX .wasm)
target_link_libraries(pg2click_wasm PRIVATE pg2click_core cjson)
target_link_options(
  pg2click_wasm PRIVATE --no-entry -sSTANDALONE_WASM -sEXPORTED_FUNCTIONS=${exports}
  -Wno-version-check -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=4MB -sMAXIMUM_MEMORY=2GB
  # As large as a native main thread's, and below the data, so that an overflow traps.
  -sSTACK_SIZE=8MB -Wl,--stack-first)

# The npm package, in build/npm.
set(package ${PROJECT_SOURCE_DIR}/build/npm)
set_target_properties(pg2click_wasm PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${package})
configure_file(package.json.in ${package}/package.json @ONLY)
foreach(file README.md ../LICENSE ../THIRD_PARTY_NOTICES.md)
  configure_file(${file} ${package}/ COPYONLY)
endforeach()

file(GLOB typescript CONFIGURE_DEPENDS src/*.ts)
add_custom_command(
  OUTPUT ${package}/index.js
  COMMAND ${PROJECT_SOURCE_DIR}/node_modules/.bin/tsc -p ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS ${typescript} tsconfig.json ../tsconfig.base.json
  COMMENT "Compiling the npm package"
  VERBATIM)
add_custom_target(npm_package ALL DEPENDS ${package}/index.js)
