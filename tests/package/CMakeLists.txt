# What users install, tried outside the checkout. The files are made once, by the fixture.
set(archives ${CMAKE_CURRENT_BINARY_DIR}/archives)
add_test(NAME package/build COMMAND ${PROJECT_SOURCE_DIR}/scripts/package/archives ${archives})
set_tests_properties(package/build PROPERTIES FIXTURES_SETUP archives LABELS no-sanitizer)

foreach(name archive npm wasm)
  add_test(NAME package/${name} COMMAND ${NODE} --test ${CMAKE_CURRENT_SOURCE_DIR}/${name}.test.ts)
  set_tests_properties(package/${name} PROPERTIES LABELS no-sanitizer
                                                  ENVIRONMENT ARCHIVES=${archives})
endforeach()
set_tests_properties(package/archive package/npm PROPERTIES FIXTURES_REQUIRED archives)
