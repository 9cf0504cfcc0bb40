add_subdirectory(Interfaces)
add_subdirectory(Dialect)
add_subdirectory(Transforms)
add_subdirectory(Conversion)
