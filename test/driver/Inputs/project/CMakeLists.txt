cmake_minimum_required(VERSION 3.20)
set(CMAKE_CUDA_ARCHITECTURES 75 86)
project(example LANGUAGES CXX CUDA)

add_library(example src/kernel.cu src/host.cpp)
target_include_directories(example SYSTEM PRIVATE "${PROJECT_BINARY_DIR}/made here")
target_include_directories(example PRIVATE "my include")
target_compile_definitions(example PRIVATE "GREETING=\"a b\"")
target_compile_options(example PRIVATE
  "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr;--use_fast_math;-lineinfo>"
  "$<$<COMPILE_LANGUAGE:CUDA>:SHELL:-Werror all-warnings -Xptxas -O3>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-DFROM_HOST_FLAGS>")
file(WRITE "${PROJECT_BINARY_DIR}/made here/generated.h" "typedef float Element;\n")
