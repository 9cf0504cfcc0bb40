# Builds the examples for the tests. Each also is a project of its own.
add_subdirectory(analysis-pass)
add_subdirectory(toy-compiler)
