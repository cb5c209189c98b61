version: 1
name: cuda-blas-leading-dimension
kind: defect
entry: cuda/cublas-gemm-broadcast-dimension-mismatch
summary: A leading dimension or increment that does not fit the call or the buffer.
summary_zh: 前导维度或增量与调用或缓冲区不符。

finds: >-
  A leading dimension that can be less than the rows of its matrix as stored, an increment of 0, and
  a leading dimension that ignores the pitch of the allocation. Most often it is another size of the
  same call, with nothing that orders the two. Where the leading dimensions fit row-major storage,
  the opposite flags or exchanged sizes, there is one warning for the call. It also finds a width or
  another object's pitch where a class has a pitch, a guard with the wrong bound, and a wrapper that
  ignores its parameter.
finds_zh: >-
  可能小于矩阵存储行数的前导维度、为 0 的增量，以及忽略了分配时 pitch 的前导维度。最常见的情形是传入了同一调用的另一个尺寸，而两者的大小关系没有任何保证。如果各前导维度符合行主序存储、相反的转置标志或互换后的尺寸，整个调用只报一条警告。也能发现：类本身带有 pitch 却传入了宽度或另一个对象的 pitch、界限写错的检查，以及忽略了自身参数的包装函数。
why: >-
  cuBLAS refuses the call with `CUBLAS_STATUS_INVALID_VALUE` when the value is too small, and reads
  the wrong elements when it is too large. Square test shapes show neither.
why_zh: >-
  取值过小时，cuBLAS 以 `CUBLAS_STATUS_INVALID_VALUE` 拒绝调用；过大时则会读到错误的元素。用方阵测试时两种情况都不会暴露。

example: |
  #include <cublas_v2.h>

  // c = transpose(a) * b, where a is stored as k rows by m columns.
  void project(cublasHandle_t handle, int m, int n, int k, const float *a,
               const float *b, float *c) {
    const float one = 1, zero = 0;
    cublasSgemm(handle, CUBLAS_OP_T, CUBLAS_OP_N, m, n, k, &one,
                a, m, // warning
                b, k, &zero, c, m);
  }
corrected: |
  #include <cublas_v2.h>

  void project(cublasHandle_t handle, int m, int n, int k, const float *a,
               const float *b, float *c) {
    const float one = 1, zero = 0;
    cublasSgemm(handle, CUBLAS_OP_T, CUBLAS_OP_N, m, n, k, &one,
                a, k,
                b, k, &zero, c, m);
  }

fix_on: note
fix: >-
  It passes the number of rows, or the pitch in elements. Where the whole call fits another reading,
  it swaps the operands, flips the flags or corrects the sizes. Check that against what you meant.
fix_zh: >-
  改为传入行数，或以元素计的 pitch。如果整个调用符合另一种解读，则交换操作数、翻转转置标志或修正尺寸。请核对结果是否符合本意。

strict_mode: >-
  When true, it also warns about any other leading dimension that is not shown to cover the rows, in
  a function with no caller in sight, and about any other call that is not proven right.
strict_mode_zh: 设为 true 时，对看不到调用者的函数，凡是不能证明前导维度不小于行数的都会报警；其他未能证明正确的调用也会报警。
strict_example: |
  #include <cublas_v2.h>

  void upload(int rows, int cols, const float *host, int ld, float *device) {
    cublasSetMatrix(rows, cols, sizeof(float), host, ld, device, rows); // warning
  }

limits:
  - text: A legal call that multiplies the wrong thing gets no warning, unless the code around it shows the mistake.
    text_zh: 参数合法但算错了对象的调用不会触发警告，除非周围的代码能表明这一错误。
  - text: >-
      A leading dimension that is a parameter of its own is judged at each caller in the
      project, and not at all without one.
    text_zh: 作为独立参数传入的前导维度会在项目中的每个调用处判断；没有调用者时不作判断。
  - text: >-
      The warning is wrong if the sizes are ordered by a rule that the code does not state. State
      it, with `assert(m >= k)` or an early return.
    text_zh: 如果尺寸之间的大小关系由代码未写明的约定保证，警告就是误报。请用 `assert(m >= k)` 或提前返回把它写出来。
