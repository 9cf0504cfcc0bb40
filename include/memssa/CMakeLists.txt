add_subdirectory(Interfaces)
add_subdirectory(Transforms)
