version: 1
name: cuda-blas-shape
kind: hazard
entry: cuda/cublas-gemm-broadcast-dimension-mismatch
summary: A size that is negative, or not tied to the shapes of the tensors.
summary_zh: 尺寸为负数，或没有与张量的形状对应起来。

finds: >-
  A negative m, n, k or batch count, and a call that takes a size from one tensor and applies it to
  another, with nothing that compares the two. Also a call that reaches past an object's extents, a
  caller that meets a wrapper's checks only by chance, and an in-place call that the routine forbids.
finds_zh: 为负数的 m、n、k 或批次数；以及从一个张量取得尺寸、未经比较就用于另一个张量的调用。也包括越出对象各维大小的调用、仅凭巧合才满足包装函数检查的调用者，以及例程不允许的原地调用。
why: >-
  PyTorch's own operators check and broadcast shapes, so callers expect it. cuBLAS gets only
  pointers, and reads past the smaller tensor.
why_zh: PyTorch 自带的算子会检查并广播形状，调用者也会这样期待。cuBLAS 只拿到指针，会越界读取较小的那个张量。

example: |
  #include <ATen/ATen.h>
  #include <cublas_v2.h>

  at::Tensor matmul(cublasHandle_t handle, at::Tensor a, at::Tensor b) {
    TORCH_CHECK(a.dim() == 2 && a.is_contiguous());
    TORCH_CHECK(b.dim() == 2 && b.is_contiguous());
    const int64_t m = a.size(0), k = a.size(1), n = b.size(1);
    at::Tensor c = at::empty({m, n}, a.options());
    const float one = 1, zero = 0;
    cublasSgemm_64(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one,
                   b.data_ptr<float>(), n, // warning
                   a.data_ptr<float>(), k, &zero, c.data_ptr<float>(), n);
    return c;
  }
corrected: |
  #include <ATen/ATen.h>
  #include <cublas_v2.h>

  at::Tensor matmul(cublasHandle_t handle, at::Tensor a, at::Tensor b) {
    TORCH_CHECK(a.dim() == 2 && a.is_contiguous());
    TORCH_CHECK(b.dim() == 2 && b.is_contiguous());
    TORCH_CHECK(b.size(0) == a.size(1), "the inner dimensions differ");
    const int64_t m = a.size(0), k = a.size(1), n = b.size(1);
    at::Tensor c = at::empty({m, n}, a.options());
    const float one = 1, zero = 0;
    cublasSgemm_64(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one,
                   b.data_ptr<float>(), n,
                   a.data_ptr<float>(), k, &zero, c.data_ptr<float>(), n);
    return c;
  }

fix_on: note
fix: It adds a check of the shapes before the call. If you meant to broadcast, pass a stride of 0 instead.
fix_zh: 在调用之前加入形状检查。如果本意是广播，应改为传入步长 0。

strict_mode: When true, it also warns about a tensor whose shape the code never looks at.
strict_mode_zh: 设为 true 时，代码从未查看过其形状的张量也会报警。
strict_example: |
  #include <ATen/ATen.h>
  #include <cublas_v2.h>

  void negate(cublasHandle_t handle, at::Tensor x, int n) {
    TORCH_CHECK(x.is_contiguous());
    const float factor = -1;
    cublasSscal(handle, n, &factor, x.data_ptr<float>(), 1); // warning
  }

limits:
  - text: It cannot see shapes that are compared in Python.
    text_zh: 看不到在 Python 中所做的形状比较。
  - text: Sizes count as non-negative until a negative value is seen to arrive.
    text_zh: 除非看到负值传入，否则尺寸一律视为非负。
