add_executable(read_catalog read_catalog.c)
target_link_libraries(read_catalog PRIVATE pg2click_core)

add_executable(parse_test parse_test.c)
target_include_directories(parse_test PRIVATE ${PROJECT_SOURCE_DIR}/core)
target_link_libraries(parse_test PRIVATE pg2click_core pg_query cmocka Threads::Threads)
set_target_properties(read_catalog parse_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                         ${PROJECT_BINARY_DIR}/tests)

add_test(NAME catalog/parse COMMAND parse_test)
foreach(name reading engines)
  add_node_suite(catalog/${name} ${name}.ts)
endforeach()
