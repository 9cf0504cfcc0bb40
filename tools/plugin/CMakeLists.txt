memssa_add_library(MemSSAPlugin MODULE Plugin.cpp LINK MemSSA)
target_compile_definitions(MemSSAPlugin PRIVATE
                           MEMSSA_VERSION="${PROJECT_VERSION}")
