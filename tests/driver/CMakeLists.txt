function(add_driver_program name)
  add_executable(driver_${name} ${name}_test.c ${ARGN})
  target_link_libraries(driver_${name} PRIVATE pg2click_server cmocka)
  set_target_properties(driver_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                  ${PROJECT_BINARY_DIR}/tests)
endfunction()

foreach(name type_name values endpoint)
  add_driver_program(${name})
  add_test(NAME driver/${name} COMMAND driver_${name})
endforeach()

foreach(name round_trip client)
  add_driver_program(${name} engine.c)
  add_test(NAME driver/${name} COMMAND with_engines $<TARGET_FILE:driver_${name}>)
endforeach()

foreach(name commands faults load nginx)
  add_test(NAME driver/${name} COMMAND with_engines ${NODE} --test
                                       ${CMAKE_CURRENT_SOURCE_DIR}/${name}.test.ts)
  set_tests_properties(driver/${name} PROPERTIES ENVIRONMENT
                                                 PG2CLICK_TEST_BUILD=${PROJECT_BINARY_DIR})
endforeach()

add_subdirectory(../bench/driver bench)
