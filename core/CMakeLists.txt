file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(pg2click_core STATIC ${sources})
target_include_directories(pg2click_core PUBLIC include PRIVATE .)
target_link_libraries(pg2click_core PRIVATE pg_query cjson)
# Lets GCC inline between the functions of a file, as it would without -fPIC.
target_compile_options(pg2click_core PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-semantic-interposition>)

# The download counts too, so only what every query runs through is compiled for speed.
if(EMSCRIPTEN)
  set(seldom_run ${sources})
  list(FILTER seldom_run EXCLUDE REGEX
       "/core/(base|bind|lower|plan|print|report|rewrite|tree|types|parse/tokens|values/family)")
  set_source_files_properties(${seldom_run} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Oz>)
endif()
