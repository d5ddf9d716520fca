# Everything but main(), so that tests can link it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS */*.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(pg2click_server STATIC ${sources})
target_include_directories(pg2click_server PUBLIC . PRIVATE ../core)
target_link_libraries(pg2click_server PUBLIC pg2click_core cjson curl microhttpd pq lz4 zstd
                                             Threads::Threads)

add_executable(pg2click-clickhouse embedded/launcher/main.c)
target_link_libraries(pg2click-clickhouse PRIVATE ${CMAKE_DL_LIBS})
target_compile_options(pg2click-clickhouse PRIVATE -fno-sanitize=all)
target_link_options(pg2click-clickhouse PRIVATE -fno-sanitize=all)
add_dependencies(pg2click_server pg2click-clickhouse)

add_executable(pg2click-full main.c)
target_link_libraries(pg2click-full PRIVATE pg2click_server)

# The front takes the archive without its network libraries, so reaching one fails to link.
add_executable(pg2click front/main.c)
target_include_directories(pg2click PRIVATE .)
target_link_libraries(pg2click PRIVATE $<TARGET_FILE:pg2click_server> pg2click_core cjson)
add_dependencies(pg2click pg2click-full)
