add_test(NAME browser COMMAND ${PROJECT_SOURCE_DIR}/node_modules/.bin/playwright test
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
# The engines in the tab take over a gigabyte and every core.
set_tests_properties(browser PROPERTIES LABELS browser RUN_SERIAL ON TIMEOUT 3000)
