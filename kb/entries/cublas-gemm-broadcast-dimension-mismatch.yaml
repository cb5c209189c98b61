version: 1
id: cuda/cublas-gemm-broadcast-dimension-mismatch
title: The sizes, leading dimensions or strides of a cuBLAS call do not fit its matrices
title_zh: cuBLAS 调用的尺寸、前导维度或步长与矩阵不符
signature: >-
  RuntimeError: CUDA error: CUBLAS_STATUS_INVALID_VALUE when calling `cublasSgemmStridedBatched(
  handle, opa, opb, m, n, k, &alpha, a, lda, stridea, b, ldb, strideb, &beta, c, ldc, stridec,
  num_batches)`
signature_zh: 运行时错误：调用 cublasSgemmStridedBatched 时出现 CUBLAS_STATUS_INVALID_VALUE
error_code: CUBLAS_STATUS_INVALID_VALUE

regex:
  - CUBLAS_STATUS_INVALID_VALUE when calling .{0,3}cublas\w*(gem[mv]|Matmul)
  - cublas\w*gem[mv].*CUBLAS_STATUS_INVALID_VALUE
  # The other routines are known by kb/api/parameter-numbers.yaml.
  - On entry to \w*(gem[mv]|cublas)\w* parameter number
  - Parameter \d+ (to routine|was incorrect on entry to) \w*gem[mv]
  - at::cuda::blas::.+ argument \w+ must be (positive|non-negative) and less than
  - 'invalid argument \d+: ld[abc] should be at least'
  - The leading dimension .*of (in|out)put [A-D] matrix must be greater
  - 'cublas runtime error : an invalid numeric value was used as an argument'
symptoms:
  - CUBLAS_STATUS_INVALID_VALUE
  - CUBLAS_STATUS_EXECUTION_FAILED
  - an illegal memory access was encountered
  - cudaErrorIllegalAddress|CUDA_ERROR_ILLEGAL_ADDRESS
  - Invalid __global__ (read|write|atomic) of size

root_cause: >-
  cuBLAS reads each matrix column by column, and trusts the sizes that it is given. It refuses a
  negative size, and a leading dimension below max(1, rows) of the matrix as stored. That happens
  when the code passes another size of the same call, thinks in row-major order, or copies the
  leading dimension from an empty size; m, n, k and the batch count may themselves be 0. It cannot
  see the buffers, so tensors whose inner or batch dimensions disagree, or one matrix given a
  non-zero batch stride, yield wrong numbers or an illegal access instead. Square test shapes hide
  all of this.
root_cause_zh: >-
  cuBLAS 按列读取矩阵，并完全相信传入的尺寸。尺寸为负数，或前导维度小于 max(1, 存储行数) 时，调用会被拒绝。常见原因是传入了同一调用的另一个尺寸、按行主序理解参数，或把为 0 的尺寸用作前导维度；m、n、k 和批次数本身可以为 0。cuBLAS 看不到缓冲区，因此张量的内维或批次维不一致，或给单个矩阵传了非零的批次步长时，得到的是错误结果或非法访问。只用方阵测试发现不了这些问题。
other_causes: >-
  If even a plain torch.matmul fails, suspect the installation: a libcublas that loads the
  libcublasLt of another version gives the same status. Look at LD_LIBRARY_PATH.
other_causes_zh: >-
  如果连普通的 torch.matmul 也失败，应怀疑安装环境：libcublas 加载了其他版本的 libcublasLt 时会返回同样的状态码。请检查 LD_LIBRARY_PATH。

checks:
  - cuda-blas-leading-dimension
  - cuda-blas-batch-stride
  - cuda-blas-buffer-extent
  - cuda-blas-shape

versions:
  - {version: CUDA 11.8, status: active}
  - {version: CUDA 12.1, status: active}
  - {version: cuBLAS 11.11, status: active}
  - {version: cuBLAS 13.1, status: active}
  - {version: PyTorch 2.0.1, status: active}

workarounds:
  - action: Compare the shapes before the call.
    action_zh: 调用前先比较形状。
    how: The inner dimensions must agree. Return early for an empty matrix, or pass max(1, rows).
    how_zh: 两个矩阵的内维必须相等。矩阵为空时提前返回，或传入 max(1, 行数)。
    example: |
      assert A.shape[-1] == B.shape[-2], (A.shape, B.shape)
  - action: Make the broadcast explicit.
    action_zh: 显式地进行广播。
    how: >-
      Give a matrix that the whole batch shares a batch stride of 0. In PyTorch, bring both tensors
      to the same batch dimensions with torch.broadcast_to, or unsqueeze and expand.
    how_zh: >-
      整个批次共用的矩阵，其批次步长应为 0。在 PyTorch 中，用 torch.broadcast_to 或 unsqueeze 加 expand 使两个张量的批次维一致。
  - action: Have cuBLAS log the arguments of each call.
    action_zh: 让 cuBLAS 记录每次调用的参数。
    how: cuda-tidy explain reads that log, and names the argument that breaks its rule.
    how_zh: cuda-tidy explain 能读取该日志，并指出违反规则的参数。
    example: |
      CUBLAS_LOGINFO_DBG=1 CUBLAS_LOGDEST_DBG=stdout ./app 2>&1 | cuda-tidy explain -

dead_ends:
  - action: Restarting the process, or emptying the CUDA cache.
    action_zh: 重启进程或清空 CUDA 缓存。
    why_fails: The arguments are refused for their values, which will be the same next time.
    why_fails_zh: 被拒绝的是参数的取值，下次运行时它们不会改变。
  - action: Raising the batch size so that it is never 0.
    action_zh: 增大批次大小以避免其为 0。
    why_fails: An empty batch is legal. Another size may hide the mismatch, but does not mend it.
    why_fails_zh: 空批次是合法的。换一个大小也许能掩盖不一致，但并没有修复它。
  - action: Going back to an older cuBLAS.
    action_zh: 降级 cuBLAS。
    why_fails: The rules come from BLAS itself, so older versions have them too.
    why_fails_zh: 这些规则来自 BLAS 本身，旧版本同样如此。
  - action: Setting CUBLAS_LOGINFO=1.
    action_zh: 设置 CUBLAS_LOGINFO=1。
    why_fails: It logs nothing. The variable is CUBLAS_LOGINFO_DBG.
    why_fails_zh: 它不会输出任何日志。正确的变量是 CUBLAS_LOGINFO_DBG。

transition_graph:
  preceded_by:
    - error_id: cuda/matmul-size-overflow
      distinction: A product that wraps arrives as a negative size or stride.
      distinction_zh: 溢出的乘积会变成负的尺寸或步长。
  frequently_confused_with:
    - error_id: cuda/tensor-memory-not-contiguous
      distinction: There the arguments fit the shape, but the tensor is a strided view.
      distinction_zh: 那种情况下参数与形状相符，但张量是带步长的视图。

official_doc_url: https://docs.nvidia.com/cuda/cublas/index.html
official_doc_section: cublasStatus_t

verification:
  - claim: Negative sizes and short or zero leading dimensions are refused; sizes of 0 are not.
    claim_zh: 负的尺寸以及过小或为 0 的前导维度会被拒绝；尺寸为 0 则不会。
    how: >-
      Run against reference BLAS 3.11, and against the argument checks of cuBLAS 13.1 with a
      placeholder handle and no GPU.
    how_zh: 已在参考 BLAS 3.11 上运行；也在没有 GPU 的情况下，用占位句柄运行了 cuBLAS 13.1 的参数检查。
  - claim: Which variables turn on cuBLAS's log.
    claim_zh: 哪些环境变量能开启 cuBLAS 日志。
    how: Both spellings were run with cuBLAS 13.1.
    how_zh: 两种写法都已在 cuBLAS 13.1 上运行。
  - claim: The wording of the messages, and mismatched libraries as another cause.
    claim_zh: 各条消息的措辞，以及库版本不匹配这一其他原因。
    how: >-
      Read in public reports (flairNLP/flair 2984, tensorflow/tensorflow 25761, pytorch/pytorch
      20006, 29984, 42553 and 174320), and in the strings of cuBLASLt 13.1.
    how_zh: >-
      来自公开报告（flairNLP/flair 2984、tensorflow/tensorflow 25761、pytorch/pytorch 20006、29984、42553 和 174320）以及 cuBLASLt 13.1 中的字符串。
  - claim: Wrong numbers and illegal accesses, the other advice, and the versions but cuBLAS 13.1.
    claim_zh: 错误结果与非法访问、其余建议，以及 cuBLAS 13.1 以外的版本。
    how: Not run. They follow from the storage rule, or come from a model-written record.
    how_zh: 未经运行。它们由存储规则推出，或来自模型生成的记录。
