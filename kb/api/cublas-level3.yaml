# The matrix-matrix routines of cuBLAS, cublasXt and PyTorch, and cuBLAS's
# extensions.
version: 1
optional: [batchCount, strideA, strideB, strideC, Atype, Btype, Ctype]

routines:
  - family: gemm
    names:
      - "cublas{,Xt}{S,D,C,Z,H}gemm{,_v2,3m}{,_64}"
      - "cublas{Sgemm,Cgemm,Cgemm3m,Gemm}Ex{,_64}"
      - "cublas{S,D,C,Z,H}gemm{,3m}{,Strided}Batched{,_64}"
      - "cublasGemm{,Strided}BatchedEx{,_64}"
      - "cublas{S,D}gemmGroupedBatched{,_64}"
      - "cublasGemmGroupedBatchedEx{,_64}"
    optional: [group_count]
    sizes: [m, n, k]
    batch: batchCount
    groups: group_count
    matrices:
      A: {ld: lda, shape: [m, k], transposed_by: transa, stride: strideA, type: Atype}
      B: {ld: ldb, shape: [k, n], transposed_by: transb, stride: strideB, type: Btype}
      C: {ld: ldc, shape: [m, n], written: true, stride: strideC, type: Ctype}
    row_major:
      swap: [[transa, transb], [m, n], [A, B], [lda, ldb], [strideA, strideB], [Atype, Btype]]

  # PyTorch mends the leading dimension of a matrix with a single column.
  - family: torch-gemm
    names: ["at::cuda::blas::{gemm,bgemm}"]
    sizes: [m, n, k]
    batch: batchCount
    matrices:
      A: {ld: lda, shape: [m, k], transposed_by: transa, stride: strideA, when: "(plain(transa) ? k : m) > 1"}
      B: {ld: ldb, shape: [k, n], transposed_by: transb, stride: strideB, when: "(plain(transb) ? n : k) > 1"}
      C: {ld: ldc, shape: [m, n], written: true, stride: strideC, when: n > 1}
    row_major:
      swap: [[transa, transb], [m, n], [A, B], [lda, ldb], [strideA, strideB]]

  - family: torch-gemv
    names: ["at::cuda::blas::gemv"]
    sizes: [m, n]
    matrices:
      A: {ld: lda, shape: [m, n], when: n > 1}
    vectors:
      x: {inc: incx, length: "plain(trans) ? n : m"}
      y: {inc: incy, length: "plain(trans) ? m : n", written: true}

  - family: gemm-bias
    names: [cublasUint8gemmBias]
    sizes: [m, n, k]
    matrices:
      A: {ld: lda, shape: [m, k], transposed_by: transa}
      B: {ld: ldb, shape: [k, n], transposed_by: transb}
      C: {ld: ldc, shape: [m, n], transposed_by: transc, written: true}

  - family: syrk
    names:
      - "cublas{,Xt}{Ssyr,Dsyr,Csyr,Zsyr,Cher,Zher}{k,2k,kx}{,_v2}{,_64}"
      - "cublasC{syrk,herk}{,3m}Ex{,_64}"
    optional: [B, ldb]
    sizes: [n, k]
    matrices:
      A: {ld: lda, shape: [n, k], transposed_by: trans, type: Atype}
      B: {ld: ldb, shape: [n, k], transposed_by: trans}
      C: {ld: ldc, shape: [n, n], written: true, type: Ctype}

  - family: symm
    names: ["cublas{,Xt}{Ssy,Dsy,Csy,Zsy,Che,Zhe}mm{,_v2}{,_64}", "cublasXt{S,D,C,Z}spmm"]
    optional: [A, lda]
    sizes: [m, n]
    matrices:
      A: {ld: lda, shape: ["left(side) ? m : n", "left(side) ? m : n"]}
      B: {ld: ldb, shape: [m, n]}
      C: {ld: ldc, shape: [m, n], written: true}

  # The trmm of cublas.h works in place, like trsm. The next entry overrides
  # this one where there is a C.
  - family: trsm
    names: ["cublas{,Xt}{S,D,C,Z}trsm{,_v2,Batched}{,_64}", "cublas{S,D,C,Z}trmm"]
    sizes: [m, n]
    batch: batchCount
    matrices:
      A: {ld: lda, shape: ["left(side) ? m : n", "left(side) ? m : n"]}
      B: {ld: ldb, shape: [m, n], written: true}

  - family: trmm
    names: ["cublas{,Xt}{S,D,C,Z}trmm{,_v2}{,_64}"]
    sizes: [m, n]
    matrices:
      A: {ld: lda, shape: ["left(side) ? m : n", "left(side) ? m : n"]}
      B: {ld: ldb, shape: [m, n]}
      C: {ld: ldc, shape: [m, n], written: true}

  # An operand whose factor is 0 is validated, but not read.
  - family: geam
    names: ["cublas{S,D,C,Z}geam{,_64}"]
    sizes: [m, n]
    matrices:
      A: {ld: lda, shape: [m, n], transposed_by: transa, used_when: alpha != 0}
      B: {ld: ldb, shape: [m, n], transposed_by: transb, used_when: beta != 0}
      C: {ld: ldc, shape: [m, n], written: true}
    requires:
      in place, A must not be transposed and must have the leading dimension of C: >-
        A != C || (plain(transa) && lda == ldc)
      in place, B must not be transposed and must have the leading dimension of C: >-
        B != C || (plain(transb) && ldb == ldc)
    row_major: {swap: [[m, n]]}

  - family: dgmm
    names: ["cublas{S,D,C,Z}dgmm{,_64}"]
    sizes: [m, n]
    matrices:
      A: {ld: lda, shape: [m, n]}
      C: {ld: ldc, shape: [m, n], written: true}
    vectors:
      x: {inc: incx, length: "left(mode) ? m : n", may_repeat: true}
    requires:
      in place, A must have the leading dimension of C: A != C || lda == ldc

  - family: tpttr
    names: ["cublas{S,D,C,Z}tpttr"]
    sizes: [n]
    matrices:
      A: {ld: lda, shape: [n, n], written: true}
    vectors:
      AP: {inc: 1, length: n * (n + 1) / 2}

  - family: trttp
    names: ["cublas{S,D,C,Z}trttp"]
    sizes: [n]
    matrices:
      A: {ld: lda, shape: [n, n]}
    vectors:
      AP: {inc: 1, length: n * (n + 1) / 2, written: true}

  - family: matinv
    names: ["cublas{S,D,C,Z}matinvBatched"]
    sizes: [n]
    batch: batchCount
    matrices:
      A: {ld: lda, shape: [n, n]}
      Ainv: {ld: lda_inv, shape: [n, n], written: true}
    vectors:
      info: {inc: 1, length: batchCount, written: true}

  - family: getri
    names: ["cublas{S,D,C,Z}getriBatched"]
    sizes: [n]
    batch: batchCount
    matrices:
      A: {ld: lda, shape: [n, n]}
      C: {ld: ldc, shape: [n, n], written: true}
    vectors:
      P: {inc: 1, length: n * batchCount}
      info: {inc: 1, length: batchCount, written: true}

  - family: gels-batched
    names: ["cublas{S,D,C,Z}gelsBatched"]
    sizes: [m, n, nrhs]
    batch: batchCount
    matrices:
      A: {ld: lda, shape: [m, n], written: true}
      C: {ld: ldc, shape: [m, nrhs], written: true}
    vectors:
      devInfoArray: {inc: 1, length: batchCount, written: true}
