# Flags for the project's own code.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
# Configure with --compile-no-warning-as-error if a newer compiler finds something new.
set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffunction-sections
                    -fdata-sections)
# snprintf is how messages are cut to size.
add_compile_options($<$<C_COMPILER_ID:GNU>:-Wno-format-truncation>)
add_compile_definitions(_GNU_SOURCE PG2CLICK_VERSION="${PROJECT_VERSION}")

if(EMSCRIPTEN)
  # Must match cmake/vendored: the core and the parser jump across each other's frames.
  add_compile_options(-sSUPPORT_LONGJMP=wasm)
  add_link_options(-sSUPPORT_LONGJMP=wasm $<$<CONFIG:Release>:-Oz>)
else()
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  find_program(CCACHE ccache)
  if(CCACHE)
    set(CMAKE_C_COMPILER_LAUNCHER ${CCACHE})
  endif()
endif()

if(PG2CLICK_SANITIZE)
  add_compile_options(-fsanitize=${PG2CLICK_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${PG2CLICK_SANITIZE})
endif()

# When it optimises, GCC takes same_text's test for NULL as proof that a %s argument is NULL.
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
  string(APPEND CMAKE_C_FLAGS_RELEASE " -Wno-format-overflow")
endif()
