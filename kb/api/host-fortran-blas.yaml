# Fortran's BLAS, as C calls it: every argument by its address. Each project
# declares these itself, so the parameters go by position.
version: 1

routines:
  - family: fortran-reduction
    like: reduction
    names: ["{s,d,sc,dz}{nrm2,asum}{_,_64_}", "i{s,d,c,z}amax{_,_64_}"]
    parameters: [n, x, incx]

  - family: fortran-scal
    like: scal
    names: ["{s,d,c,z,cs,zd}scal{_,_64_}"]
    parameters: [n, alpha, x, incx]

  - family: fortran-dot
    like: dot
    names: ["{s,d}dot{_,_64_}"]
    parameters: [n, x, incx, y, incy]

  - family: fortran-axpy
    like: axpy
    names: ["{s,d,c,z}axpy{_,_64_}"]
    parameters: [n, alpha, x, incx, y, incy]

  - family: fortran-copy
    like: axpy
    names: ["{s,d,c,z}copy{_,_64_}"]
    parameters: [n, x, incx, y, incy]

  - family: fortran-swap
    like: swap
    names: ["{s,d,c,z}swap{_,_64_}"]
    parameters: [n, x, incx, y, incy]

  - family: fortran-gemv
    like: gemv
    names: ["{s,d,c,z}gemv{_,_64_}"]
    parameters: [trans, m, n, alpha, A, lda, x, incx, beta, y, incy]

  - family: fortran-symv
    like: symv
    names: ["{ssy,dsy,che,zhe}mv{_,_64_}"]
    parameters: [uplo, n, alpha, A, lda, x, incx, beta, y, incy]

  - family: fortran-spmv
    like: spmv
    names: ["{ssp,dsp,chp,zhp}mv{_,_64_}"]
    parameters: [uplo, n, alpha, AP, x, incx, beta, y, incy]

  - family: fortran-trmv
    like: trmv
    names: ["{s,d,c,z}tr{mv,sv}{_,_64_}"]
    parameters: [uplo, trans, diag, n, A, lda, x, incx]

  - family: fortran-tpmv
    like: tpmv
    names: ["{s,d,c,z}tp{mv,sv}{_,_64_}"]
    parameters: [uplo, trans, diag, n, AP, x, incx]

  - family: fortran-ger
    like: ger
    names: ["{sger,dger,cgeru,zgeru,cgerc,zgerc}{_,_64_}"]
    parameters: [m, n, alpha, x, incx, y, incy, A, lda]

  - family: fortran-syr
    like: syr
    names: ["{ssyr,dsyr,cher,zher}{_,_64_}"]
    parameters: [uplo, n, alpha, x, incx, A, lda]

  - family: fortran-syr2
    like: syr
    names: ["{ssyr,dsyr,cher,zher}2{_,_64_}"]
    parameters: [uplo, n, alpha, x, incx, y, incy, A, lda]

  - family: fortran-spr
    like: spr
    names: ["{sspr,dspr,chpr,zhpr}{_,_64_}"]
    parameters: [uplo, n, alpha, x, incx, AP]

  - family: fortran-spr2
    like: spr
    names: ["{sspr,dspr,chpr,zhpr}2{_,_64_}"]
    parameters: [uplo, n, alpha, x, incx, y, incy, AP]

  - family: fortran-gbmv
    like: gbmv
    names: ["{s,d,c,z}gbmv{_,_64_}"]
    parameters: [trans, m, n, kl, ku, alpha, A, lda, x, incx, beta, y, incy]

  - family: fortran-sbmv
    like: sbmv
    names: ["{ssb,dsb,chb,zhb}mv{_,_64_}"]
    parameters: [uplo, n, k, alpha, A, lda, x, incx, beta, y, incy]

  - family: fortran-tbmv
    like: tbmv
    names: ["{s,d,c,z}tb{mv,sv}{_,_64_}"]
    parameters: [uplo, trans, diag, n, k, A, lda, x, incx]

  - family: fortran-gemm
    like: gemm
    names: ["{s,d,c,z}gemm{_,_64_}"]
    parameters: [transa, transb, m, n, k, alpha, A, lda, B, ldb, beta, C, ldc]

  - family: fortran-syrk
    like: syrk
    names: ["{ssyr,dsyr,csyr,zsyr,cher,zher}k{_,_64_}"]
    parameters: [uplo, trans, n, k, alpha, A, lda, beta, C, ldc]

  - family: fortran-syr2k
    like: syrk
    names: ["{ssyr,dsyr,csyr,zsyr,cher,zher}2k{_,_64_}"]
    parameters: [uplo, trans, n, k, alpha, A, lda, B, ldb, beta, C, ldc]

  - family: fortran-symm
    like: symm
    names: ["{ssy,dsy,csy,zsy,che,zhe}mm{_,_64_}"]
    parameters: [side, uplo, m, n, alpha, A, lda, B, ldb, beta, C, ldc]

  - family: fortran-trsm
    like: trsm
    names: ["{s,d,c,z}tr{sm,mm}{_,_64_}"]
    parameters: [side, uplo, trans, diag, m, n, alpha, A, lda, B, ldb]
