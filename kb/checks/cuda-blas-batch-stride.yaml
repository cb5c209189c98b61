version: 1
name: cuda-blas-batch-stride
kind: defect
entry: cuda/cublas-gemm-broadcast-dimension-mismatch
summary: A batch stride that overlaps outputs, misses a broadcast, or counts the wrong thing.
summary_zh: 批次步长使输出重叠、漏掉了广播，或单位有误。

finds: >-
  In a strided-batched call: outputs that can overlap, a stride in bytes, the stride of another
  operand, and a non-zero stride for a buffer that holds one matrix. Also a cuBLASLt
  attribute, such as the batch offset, that is set from a value of the wrong size, and a hand-written
  batch loop that steps by another operand's size.
finds_zh: 在 strided-batched 调用中：可能重叠的输出、以字节计的步长、误用另一个操作数的步长，以及只含一个矩阵的缓冲区却使用非零步长。也包括用错误大小的值设置批次偏移等 cuBLASLt 属性，以及按另一个操作数的大小步进的手写批次循环。
why: >-
  cuBLAS cannot see the buffers. The first matrix of the batch comes out right; the others are
  wrong, or lie outside the allocation.
why_zh: cuBLAS 看不到缓冲区。批次中的第一个矩阵结果正确，其余的要么算错，要么落在分配范围之外。

example: |
  #include <cublas_v2.h>

  void multiply(cublasHandle_t handle, int m, int n, int k, int batch,
                const float *a, const float *b, float *c) {
    const float one = 1, zero = 0;
    const long long sizeA = 1LL * m * k, sizeB = 1LL * k * n;
    cublasSgemmStridedBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one,
                              a, m, sizeA, b, k, sizeB, &zero,
                              c, m, sizeA, // warning
                              batch);
  }
corrected: |
  #include <cublas_v2.h>

  void multiply(cublasHandle_t handle, int m, int n, int k, int batch,
                const float *a, const float *b, float *c) {
    const float one = 1, zero = 0;
    const long long sizeA = 1LL * m * k, sizeB = 1LL * k * n;
    cublasSgemmStridedBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one,
                              a, m, sizeA, b, k, sizeB, &zero,
                              c, m, 1LL * m * n,
                              batch);
  }

fix_on: note
fix: It passes the size of one matrix in elements, or 0 for a matrix that the batch shares.
fix_zh: 改为传入单个矩阵的元素数；整个批次共用的矩阵则传 0。

strict_mode: It changes nothing for this check.
strict_mode_zh: 它对本检查没有影响。

limits:
  - text: A missing broadcast shows only where the buffer's allocation or tensor is in sight.
    text_zh: 只有能看到缓冲区的分配或对应张量时，才能发现漏掉的广播。
  - text: >-
      Outputs may interleave, as attention heads do. That is accepted where the code shows that the
      batch fits inside one leading dimension; if only the callers know it, assert it.
    text_zh: 输出可以像注意力头那样交错存放。只要代码能表明整个批次放得进一个前导维度，就不会报警；如果只有调用者知道这一点，请用 assert 写明。
