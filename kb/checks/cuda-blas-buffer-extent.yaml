version: 1
name: cuda-blas-buffer-extent
kind: defect
entry: cuda/cublas-gemm-broadcast-dimension-mismatch
summary: A call that reaches past the end of an allocation.
summary_zh: 调用访问到了分配范围之外。

finds: >-
  A matrix, a vector or a batch that needs more elements than its buffer has. A matrix touches
  `(columns - 1) * ld + rows` elements, and a vector `1 + (length - 1) * |inc|`. The buffer may be
  a member, a pivot or info array, or a workspace, which must also come from the routine's own query.
finds_zh: >-
  所需元素多于缓冲区容量的矩阵、向量或批次。矩阵会访问 `(columns - 1) * ld + rows` 个元素，向量会访问 `1 + (length - 1) * |inc|` 个。缓冲区也可以是类的成员、主元或 info 数组，或工作区；工作区的大小还必须来自该例程自己的查询函数。
why: >-
  cuBLAS accepts the call, and reads or overwrites whatever follows the buffer. An illegal access,
  if there is one, is reported by some later call.
why_zh: cuBLAS 会接受该调用，并读取或覆盖缓冲区之后的内容。即使发生非法访问，也要到之后的某次调用才会报告。

example: |
  #include <cublas_v2.h>
  #include <cuda_runtime.h>

  // c = a * b, where a is m by k and b is k by n.
  float *multiply(cublasHandle_t handle, int m, int n, int k, const float *a,
                  const float *b) {
    const float one = 1, zero = 0;
    float *c;
    cudaMalloc(&c, sizeof(float) * m * k);
    cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a, m, b, k,
                &zero, c, m); // warning
    return c;
  }
corrected: |
  #include <cublas_v2.h>
  #include <cuda_runtime.h>

  float *multiply(cublasHandle_t handle, int m, int n, int k, const float *a,
                  const float *b) {
    const float one = 1, zero = 0;
    float *c;
    cudaMalloc(&c, sizeof(float) * m * n);
    cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a, m, b, k,
                &zero, c, m);
    return c;
  }

fix_on: note
fix: >-
  It enlarges the allocation, and leaves room for what else uses the buffer. Where another flag or
  order of sizes would fit the buffer, the call may be the mistake, and the fix is in words.
fix_zh: 扩大分配的大小，并为该缓冲区的其他用途保留原有的空间。如果换一个转置标志或调换尺寸就能与缓冲区吻合，错误可能出在调用上，此时只给出文字建议。

strict_mode: >-
  When true, it also warns where the allocation's size is a value of its own, which nothing relates
  to the call's sizes.
strict_mode_zh: 设为 true 时，如果分配的大小是一个独立的值、与调用的尺寸没有任何关联，也会报警。
strict_example: |
  #include <cublas_v2.h>
  #include <cuda_runtime.h>

  float *duplicate(cublasHandle_t handle, int n, const float *x, size_t bytes) {
    float *y;
    cudaMalloc(&y, bytes);
    cublasScopy(handle, n, x, 1, y, 1); // warning
    return y;
  }

limits:
  - text: >-
      It knows a buffer's size only from an allocation that it can follow to the call. Describe an
      allocator of your own in a contract.
    text_zh: 只有能从分配处追踪到调用处时，才知道缓冲区的大小。自定义的分配函数需要用契约来描述。
  - text: The warning is wrong if the two sizes are equal by a rule that the code does not state. Assert it.
    text_zh: 如果两个尺寸由代码未写明的约定保证相等，警告就是误报。请用 assert 写明。
