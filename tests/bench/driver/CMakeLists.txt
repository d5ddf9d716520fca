foreach(name decode measure)
  add_executable(bench_${name} ${name}.c)
  target_link_libraries(bench_${name} PRIVATE pg2click_server)
endforeach()
