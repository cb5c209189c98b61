# Builds through ccache where it is installed. Clones share their work, but for
# files with a precompiled header, which holds absolute paths.

find_program(CUDA_TIDY_CCACHE ccache)
if(CUDA_TIDY_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER env
    CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
    CCACHE_NOHASHDIR=1
    CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
    ${CUDA_TIDY_CCACHE})
endif()
