# cuBLAS's vector routines, and its copies between host and device.
version: 1
optional: [xType, yType]

routines:
  - family: reduction
    names:
      - "cublas{S,D,Sc,Dz}{nrm2,asum}{,_v2}{,_64}"
      - "cublasI{s,d,c,z}{amax,amin}{,_v2}{,_64}"
      - "cublas{Nrm2,Asum,Iamax,Iamin}Ex{,_64}"
    sizes: [n]
    vectors:
      x: {inc: incx, length: n, type: xType, may_repeat: true}

  - family: scal
    names: ["cublas{S,D,C,Z,Cs,Zd}scal{,_v2}{,_64}", "cublasScalEx{,_64}"]
    sizes: [n]
    vectors:
      x: {inc: incx, length: n, type: xType, may_repeat: true, written: true}

  - family: dot
    names: ["cublas{Sdot,Ddot,Cdotu,Cdotc,Zdotu,Zdotc}{,_v2}{,_64}", "cublasDot{,c}Ex{,_64}"]
    sizes: [n]
    vectors:
      x: {inc: incx, length: n, type: xType, may_repeat: true}
      y: {inc: incy, length: n, type: yType, may_repeat: true}

  - family: axpy
    names: ["cublas{S,D,C,Z}{axpy,copy}{,_v2}{,_64}", "cublas{Axpy,Copy}Ex{,_64}"]
    sizes: [n]
    vectors:
      x: {inc: incx, length: n, type: xType, may_repeat: true}
      y: {inc: incy, length: n, type: yType, may_repeat: true, written: true}

  - family: swap
    names:
      - "cublas{S,D,C,Z}swap{,_v2}{,_64}"
      - "cublas{S,D,C,Z,Cs,Zd}rot{,_v2}{,_64}"
      - "cublas{S,D}rotm{,_v2}{,_64}"
      - "cublas{Swap,Rot,Rotm}Ex{,_64}"
    sizes: [n]
    vectors:
      x: {inc: incx, length: n, type: xType, may_repeat: true, written: true}
      y: {inc: incy, length: n, type: yType, may_repeat: true, written: true}

  - family: set-vector
    names: ["cublasSetVector{,Async}{,_64}"]
    sizes: [n]
    vectors:
      x: {inc: incx, length: n, element_bytes: elemSize}
      devicePtr: {inc: incy, length: n, element_bytes: elemSize, written: true}

  - family: get-vector
    names: ["cublasGetVector{,_64}"]
    sizes: [n]
    vectors:
      x: {inc: incx, length: n, element_bytes: elemSize}
      y: {inc: incy, length: n, element_bytes: elemSize, written: true}

  - family: get-vector-async
    names: ["cublasGetVectorAsync{,_64}"]
    sizes: [n]
    vectors:
      devicePtr: {inc: incx, length: n, element_bytes: elemSize}
      hostPtr: {inc: incy, length: n, element_bytes: elemSize, written: true}

  - family: copy-matrix
    names: ["cublas{Set,Get}Matrix{,Async}{,_64}"]
    sizes: [rows, cols]
    matrices:
      A: {ld: lda, shape: [rows, cols], element_bytes: elemSize}
      B: {ld: ldb, shape: [rows, cols], element_bytes: elemSize, written: true}
    row_major: {swap: [[rows, cols]]}
