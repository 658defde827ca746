# Stands in for a test that needs something optional. It is skipped, and its output says why.
function(doubleodd_skipped_test test_name reason)
  add_test(NAME ${test_name} COMMAND sh -c [[printf 'skipped: %s\n' "$1"; exit 77]] sh "${reason}")
  set_tests_properties(${test_name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

# The same for a missing tool, except that it fails if CI=true when the tests are run.
function(doubleodd_missing_tool test_name reason)
  add_test(NAME ${test_name} COMMAND sh -c [[
    if [ "$CI" = true ]; then printf 'required under CI=true: %s\n' "$1"; exit 1; fi
    printf 'skipped: %s\n' "$1"; exit 77]] sh "${reason}")
  set_tests_properties(${test_name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()
