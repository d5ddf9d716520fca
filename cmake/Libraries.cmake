# The libraries of the native program and its tests: from .deps/env, or else from the system.
list(PREPEND CMAKE_PREFIX_PATH ${PG2CLICK_DEPS}/env)
find_package(Threads REQUIRED)

# import_library(TARGET HEADER LIBRARY)
function(import_library target header library)
  find_path(${target}_INCLUDE_DIR ${header} PATH_SUFFIXES postgresql REQUIRED)
  find_library(${target}_LIBRARY ${library} REQUIRED)
  add_library(${target} SHARED IMPORTED GLOBAL)
  set_target_properties(${target} PROPERTIES IMPORTED_LOCATION ${${target}_LIBRARY})
  target_include_directories(${target} INTERFACE ${${target}_INCLUDE_DIR})
endfunction()

import_library(curl curl/curl.h curl)
import_library(microhttpd microhttpd.h microhttpd)
import_library(pq libpq-fe.h pq)
import_library(lz4 lz4.h lz4)
import_library(zstd zstd.h zstd)
import_library(cmocka cmocka.h cmocka)
