# What cuBLAS and BLAS mean by "On entry to SGEMM parameter number 8". The
# numbers follow Fortran's BLAS, not cuBLAS's header: they leave out the handle,
# and mostly the strides and data types too. docs/accuracy.md says how they were
# measured.
version: 1

parameter_numbers:
  - names: ["{S,D,C,Z,H}GEMM{,3M}", "{S,C}GEMM_EX", "{S,D,C,Z,H}gemm{,3m}{,Strided}Batched"]
    routine: cublasSgemmBatched
    parameters: [transa, transb, m, n, k, alpha, A, lda, B, ldb, beta, C, ldc, batchCount]
  - names: [GEMM_EX]
    routine: cublasGemmEx
    parameters: [transa, transb, m, n, k, alpha, A, Atype, lda, B, Btype, ldb, beta, C, Ctype, ldc]
  - names: [UINT8_GEMM]
    routine: cublasUint8gemmBias
    parameters: [transa, transb, transc, m, n, k, A, lda, B, ldb, _, C, ldc]
  - names: ["{SSY,DSY,CSY,ZSY,CHE,ZHE}RK{,3M}"]
    routine: cublasSsyrk
    parameters: [uplo, trans, n, k, alpha, A, lda, beta, C, ldc]
  # cublasSsyrkx calls itself SSYRK.
  - names: ["{SSY,DSY,CSY,ZSY,CHE,ZHE}R{2K,KX}", SSYRK]
    routine: cublasSsyr2k
    parameters: [uplo, trans, n, k, alpha, A, lda, B, ldb, beta, C, ldc]
  - names: ["{SSY,DSY,CSY,ZSY,CHE,ZHE}MM"]
    routine: cublasSsymm
    parameters: [side, uplo, m, n, alpha, A, lda, B, ldb, beta, C, ldc]
  - names: ["{S,D,C,Z}{,BATCHED }TRSM"]
    routine: cublasStrsmBatched
    parameters: [side, uplo, trans, diag, m, n, alpha, A, lda, B, ldb, batchCount]
  # cublasDtrmm and cublasZtrmm give ldc the number of ldb.
  - names: ["{D,Z}TRMM"]
    routine: cublasDtrmm_v2
    parameters: [_, _, _, _, _, _, _, _, _, _, ldc]
  - names: ["{S,D,C,Z}TRMM"]
    routine: cublasStrmm_v2
    parameters: [side, uplo, trans, diag, m, n, alpha, A, lda, B, ldb, C, ldc]
  - names: ["{S,D,C,Z}GEAM"]
    routine: cublasSgeam
    parameters: [transa, transb, m, n, alpha, A, lda, beta, B, ldb, C, ldc]
  - names: ["{S,D,C,Z}DGMM"]
    routine: cublasSdgmm
    parameters: [mode, m, n, A, lda, x, incx, C, ldc]
  - names: ["{S,D,C,Z}TPTTR"]
    routine: cublasStpttr
    parameters: [uplo, n, AP, A, lda]
  - names: ["{S,D,C,Z}TRTTP"]
    routine: cublasStrttp
    parameters: [uplo, n, A, lda, AP]
  - names: ["{S,D,C,Z}BATCHED_GETRF"]
    routine: cublasSgetrfBatched
    parameters: [n, A, lda, P, info, batchCount]
  - names: ["{S,D,C,Z}BATCHED_GETRI"]
    routine: cublasSgetriBatched
    parameters: [n, A, lda, P, C, ldc, info, batchCount]
  - names: ["{S,D,C,Z}BATCHED_MATINV"]
    routine: cublasSmatinvBatched
    parameters: [n, A, lda, Ainv, lda_inv, info, batchCount]

  - names: ["{S,D,C,Z}GEMV"]
    routine: cublasSgemv
    parameters: [trans, m, n, alpha, A, lda, x, incx, beta, y, incy]
  - names: ["{S,D,C,Z}GBMV"]
    routine: cublasSgbmv
    parameters: [trans, m, n, kl, ku, alpha, A, lda, x, incx, beta, y, incy]
  - names: ["{SSY,DSY,CSY,ZSY,CHE,ZHE}MV"]
    routine: cublasSsymv
    parameters: [uplo, n, alpha, A, lda, x, incx, beta, y, incy]
  - names: ["{SSB,DSB,CHB,ZHB}MV"]
    routine: cublasSsbmv
    parameters: [uplo, n, k, alpha, A, lda, x, incx, beta, y, incy]
  - names: ["{SSP,DSP,CHP,ZHP}MV"]
    routine: cublasSspmv
    parameters: [uplo, n, alpha, AP, x, incx, beta, y, incy]
  - names: ["{S,D,C,Z}TR{MV,SV}"]
    routine: cublasStrmv
    parameters: [uplo, trans, diag, n, A, lda, x, incx]
  - names: ["{S,D,C,Z}TB{MV,SV}"]
    routine: cublasStbmv
    parameters: [uplo, trans, diag, n, k, A, lda, x, incx]
  - names: ["{S,D,C,Z}TP{MV,SV}"]
    routine: cublasStpmv
    parameters: [uplo, trans, diag, n, AP, x, incx]
  - names: ["{S,D}GER", "{C,Z}GER{U,C}"]
    routine: cublasSger
    parameters: [m, n, alpha, x, incx, y, incy, A, lda]
  - names: ["{SSY,DSY,CSY,ZSY,CHE,ZHE}R"]
    routine: cublasSsyr
    parameters: [uplo, n, alpha, x, incx, A, lda]
  - names: ["{SSY,DSY,CSY,ZSY,CHE,ZHE}R2"]
    routine: cublasSsyr2
    parameters: [uplo, n, alpha, x, incx, y, incy, A, lda]
  - names: ["{SSP,DSP,CHP,ZHP}R{,2}"]
    routine: cublasSspr2
    parameters: [uplo, n, alpha, x, incx, y, incy, AP]
