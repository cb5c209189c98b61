# cuBLAS's matrix-vector routines.
version: 1
optional: [batchCount, strideA, stridex, stridey]

routines:
  # m and n describe A as it is stored, whatever the flag says.
  - family: gemv
    names:
      - "cublas{S,D,C,Z}gemv{,_v2}{,_64}"
      - "cublas{S,D,C,Z,HSH,HSS,TST,TSS}gemv{,Strided}Batched{,_64}"
    sizes: [m, n]
    batch: batchCount
    matrices:
      A: {ld: lda, shape: [m, n], stride: strideA}
    vectors:
      x: {inc: incx, length: "plain(trans) ? n : m", stride: stridex}
      y: {inc: incy, length: "plain(trans) ? m : n", stride: stridey, written: true}
    row_major: {swap: [[m, n]], flip: [trans]}

  - family: gbmv
    names: ["cublas{S,D,C,Z}gbmv{,_v2}{,_64}"]
    sizes: [m, n, kl, ku]
    matrices:
      # The last columns of band storage may end early, or hold no entry at all.
      A: {ld: lda, shape: [kl + ku + 1, n], used_when: "n + kl <= m"}
    vectors:
      x: {inc: incx, length: "plain(trans) ? n : m"}
      y: {inc: incy, length: "plain(trans) ? m : n", written: true}

  - family: symv
    names: ["cublas{S,D,C,Z}symv{,_v2}{,_64}", "cublas{C,Z}hemv{,_v2}{,_64}"]
    sizes: [n]
    matrices:
      A: {ld: lda, shape: [n, n]}
    vectors:
      x: {inc: incx, length: n}
      y: {inc: incy, length: n, written: true}

  - family: sbmv
    names: ["cublas{Ssb,Dsb,Chb,Zhb}mv{,_v2}{,_64}"]
    sizes: [n, k]
    matrices:
      A: {ld: lda, shape: [k + 1, n]}
    vectors:
      x: {inc: incx, length: n}
      y: {inc: incy, length: n, written: true}

  - family: spmv
    names: ["cublas{Ssp,Dsp,Chp,Zhp}mv{,_v2}{,_64}"]
    sizes: [n]
    vectors:
      AP: {inc: 1, length: n * (n + 1) / 2}
      x: {inc: incx, length: n}
      y: {inc: incy, length: n, written: true}

  - family: trmv
    names: ["cublas{S,D,C,Z}tr{mv,sv}{,_v2}{,_64}"]
    sizes: [n]
    matrices:
      A: {ld: lda, shape: [n, n]}
    vectors:
      x: {inc: incx, length: n, written: true}

  - family: tbmv
    names: ["cublas{S,D,C,Z}tb{mv,sv}{,_v2}{,_64}"]
    sizes: [n, k]
    matrices:
      A: {ld: lda, shape: [k + 1, n]}
    vectors:
      x: {inc: incx, length: n, written: true}

  - family: tpmv
    names: ["cublas{S,D,C,Z}tp{mv,sv}{,_v2}{,_64}"]
    sizes: [n]
    vectors:
      AP: {inc: 1, length: n * (n + 1) / 2}
      x: {inc: incx, length: n, written: true}

  - family: ger
    names: ["cublas{Sger,Dger,Cgeru,Zgeru,Cgerc,Zgerc}{,_v2}{,_64}"]
    sizes: [m, n]
    matrices:
      A: {ld: lda, shape: [m, n], written: true}
    vectors:
      x: {inc: incx, length: m}
      y: {inc: incy, length: n}
    row_major: {swap: [[m, n], [x, y], [incx, incy]]}

  - family: syr
    names: ["cublas{Ssyr,Dsyr,Csyr,Zsyr,Cher,Zher}{,2}{,_v2}{,_64}"]
    optional: [y, incy]
    sizes: [n]
    matrices:
      A: {ld: lda, shape: [n, n], written: true}
    vectors:
      x: {inc: incx, length: n}
      y: {inc: incy, length: n}

  - family: spr
    names: ["cublas{Sspr,Dspr,Chpr,Zhpr}{,2}{,_v2}{,_64}"]
    optional: [y, incy]
    sizes: [n]
    vectors:
      AP: {inc: 1, length: n * (n + 1) / 2, written: true}
      x: {inc: incx, length: n}
      y: {inc: incy, length: n}
