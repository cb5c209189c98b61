version: 1
name: cuda-size-overflow
kind: hazard
entry: cuda/matmul-size-overflow
summary: A 32-bit product that becomes an allocation, a copy, a stride, a grid or a 64-bit value.
summary_zh: 32 位乘积被用作分配大小、拷贝长度、步长、网格尺寸或 64 位值。

finds: >-
  A product of two or more run-time sizes that is computed in 32 bits and then spans a whole buffer.
  It is followed through variables, fields and calls. The warning gives the sizes from which it
  wraps.
finds_zh: 两个或更多运行时尺寸按 32 位相乘、结果又覆盖整个缓冲区的乘积。检查会追踪变量、字段和函数调用，警告中给出开始溢出的尺寸。
why: >-
  The operands decide the width of a multiplication, not where its result goes. From 46341 by 46341
  an `int` product wraps, and the buffer is too small or the request absurd.
why_zh: 乘法的位宽由操作数决定，与结果存到哪里无关。从 46341 乘 46341 起 `int` 乘积就会溢出，导致缓冲区过小或申请的大小离谱。

example: |
  #include <cuda_runtime.h>

  cudaError_t allocate(float **matrix, int rows, int cols) {
    return cudaMalloc(matrix, rows * cols * sizeof(float)); // warning
  }
corrected: |
  #include <cuda_runtime.h>

  cudaError_t allocate(float **matrix, int rows, int cols) {
    return cudaMalloc(matrix, static_cast<size_t>(rows) * cols * sizeof(float));
  }

fix_on: warning
fix: >-
  It widens the first operand, or the declaration that holds the product. A widening that is not
  shown harmless is on a note. Where none is right, the note adds a range check.
fix_zh: 加宽第一个操作数，或加宽保存该乘积的变量声明。未能证明无害的加宽附在注释上；不宜加宽时，注释会加入范围检查。

strict_mode: >-
  When true, it also warns about one run-time size times a constant, about subscripts in host code,
  and where it cannot tell whether the product fits.
strict_mode_zh: 设为 true 时，单个运行时尺寸乘以常量、主机代码中的下标，以及无法判断乘积是否溢出的情形也会报警。
strict_example: |
  float element(const float *matrix, int row, int cols, int col) {
    return matrix[row * cols + col]; // warning
  }

limits:
  - text: >-
      It does not know how large your inputs get. If they are small, say so with a range check or an
      `assert`, and the warning goes.
    text_zh: 它不知道实际输入有多大。如果输入很小，用范围检查或 `assert` 写明，警告就会消失。
  - text: A product that leaves the project as an `int` is not followed.
    text_zh: 以 `int` 形式传出项目的乘积不会被继续追踪。
