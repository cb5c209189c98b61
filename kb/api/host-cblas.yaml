# CBLAS. Its headers name the parameters in several ways, so they go by position.
# 101 is CblasRowMajor.
version: 1

routines:
  - family: cblas-reduction
    like: reduction
    names: ["cblas_{s,d,sc,dz}{nrm2,asum}{,_64,64_}", "cblas_i{s,d,c,z}amax{,_64,64_}"]
    parameters: [n, x, incx]

  - family: cblas-scal
    like: scal
    names: ["cblas_{s,d,c,z,cs,zd}scal{,_64,64_}"]
    parameters: [n, alpha, x, incx]

  - family: cblas-dot
    like: dot
    names: ["cblas_{s,d}dot{,_64,64_}"]
    parameters: [n, x, incx, y, incy]

  - family: cblas-axpy
    like: axpy
    names: ["cblas_{s,d,c,z}axpy{,_64,64_}"]
    parameters: [n, alpha, x, incx, y, incy]

  - family: cblas-copy
    like: axpy
    names: ["cblas_{s,d,c,z}copy{,_64,64_}"]
    parameters: [n, x, incx, y, incy]

  - family: cblas-swap
    like: swap
    names: ["cblas_{s,d,c,z}swap{,_64,64_}"]
    parameters: [n, x, incx, y, incy]

  - family: cblas-gemv
    like: gemv
    names: ["cblas_{s,d,c,z}gemv{,_64,64_}"]
    parameters: [layout, trans, m, n, alpha, A, lda, x, incx, beta, y, incy]
    row_major_when: layout == 101

  - family: cblas-symv
    like: symv
    names: ["cblas_{ssy,dsy,che,zhe}mv{,_64,64_}"]
    parameters: [layout, uplo, n, alpha, A, lda, x, incx, beta, y, incy]
    row_major_when: layout == 101

  - family: cblas-spmv
    like: spmv
    names: ["cblas_{ssp,dsp,chp,zhp}mv{,_64,64_}"]
    parameters: [layout, uplo, n, alpha, AP, x, incx, beta, y, incy]
    row_major_when: layout == 101

  - family: cblas-trmv
    like: trmv
    names: ["cblas_{s,d,c,z}tr{mv,sv}{,_64,64_}"]
    parameters: [layout, uplo, trans, diag, n, A, lda, x, incx]
    row_major_when: layout == 101

  - family: cblas-tpmv
    like: tpmv
    names: ["cblas_{s,d,c,z}tp{mv,sv}{,_64,64_}"]
    parameters: [layout, uplo, trans, diag, n, AP, x, incx]
    row_major_when: layout == 101

  - family: cblas-ger
    like: ger
    names: ["cblas_{sger,dger,cgeru,zgeru,cgerc,zgerc}{,_64,64_}"]
    parameters: [layout, m, n, alpha, x, incx, y, incy, A, lda]
    row_major_when: layout == 101

  - family: cblas-syr
    like: syr
    names: ["cblas_{ssyr,dsyr,cher,zher}{,_64,64_}"]
    parameters: [layout, uplo, n, alpha, x, incx, A, lda]
    row_major_when: layout == 101

  - family: cblas-syr2
    like: syr
    names: ["cblas_{ssyr,dsyr,cher,zher}2{,_64,64_}"]
    parameters: [layout, uplo, n, alpha, x, incx, y, incy, A, lda]
    row_major_when: layout == 101

  - family: cblas-spr
    like: spr
    names: ["cblas_{sspr,dspr,chpr,zhpr}{,_64,64_}"]
    parameters: [layout, uplo, n, alpha, x, incx, AP]
    row_major_when: layout == 101

  - family: cblas-spr2
    like: spr
    names: ["cblas_{sspr,dspr,chpr,zhpr}2{,_64,64_}"]
    parameters: [layout, uplo, n, alpha, x, incx, y, incy, AP]
    row_major_when: layout == 101

  # In either order, a band's lines are as long as it is wide.
  - family: cblas-gbmv
    names: ["cblas_{s,d,c,z}gbmv{,_64,64_}"]
    parameters: [layout, trans, m, n, kl, ku, alpha, A, lda, x, incx, beta, y, incy]
    sizes: [m, n, kl, ku]
    matrices:
      A: {ld: lda, shape: [kl + ku + 1, n], used_when: layout != 101 && n + kl <= m}
    vectors:
      x: {inc: incx, length: "plain(trans) ? n : m"}
      y: {inc: incy, length: "plain(trans) ? m : n", written: true}

  - family: cblas-sbmv
    like: sbmv
    names: ["cblas_{ssb,dsb,chb,zhb}mv{,_64,64_}"]
    parameters: [layout, uplo, n, k, alpha, A, lda, x, incx, beta, y, incy]

  - family: cblas-tbmv
    like: tbmv
    names: ["cblas_{s,d,c,z}tb{mv,sv}{,_64,64_}"]
    parameters: [layout, uplo, trans, diag, n, k, A, lda, x, incx]

  - family: cblas-gemm
    like: gemm
    names: ["cblas_{s,d,c,z}gemm{,_64,64_}"]
    parameters: [layout, transa, transb, m, n, k, alpha, A, lda, B, ldb, beta, C, ldc]
    row_major_when: layout == 101

  - family: cblas-gemm-strided
    like: gemm
    names: ["cblas_{s,d,c,z}gemm_batch_strided{,_64,64_}"]
    parameters: [layout, transa, transb, m, n, k, alpha, A, lda, strideA, B, ldb, strideB, beta, C, ldc, strideC, batchCount]
    row_major_when: layout == 101

  - family: cblas-syrk
    like: syrk
    names: ["cblas_{ssyr,dsyr,csyr,zsyr,cher,zher}k{,_64,64_}"]
    parameters: [layout, uplo, trans, n, k, alpha, A, lda, beta, C, ldc]
    row_major_when: layout == 101

  - family: cblas-syr2k
    like: syrk
    names: ["cblas_{ssyr,dsyr,csyr,zsyr,cher,zher}2k{,_64,64_}"]
    parameters: [layout, uplo, trans, n, k, alpha, A, lda, B, ldb, beta, C, ldc]
    row_major_when: layout == 101

  - family: cblas-symm
    like: symm
    names: ["cblas_{ssy,dsy,csy,zsy,che,zhe}mm{,_64,64_}"]
    parameters: [layout, side, uplo, m, n, alpha, A, lda, B, ldb, beta, C, ldc]
    row_major_when: layout == 101

  - family: cblas-trsm
    like: trsm
    names: ["cblas_{s,d,c,z}tr{sm,mm}{,_64,64_}"]
    parameters: [layout, side, uplo, trans, diag, m, n, alpha, A, lda, B, ldb]
    row_major_when: layout == 101
