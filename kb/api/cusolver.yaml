# cuSOLVER's dense routines, and the batched solvers of cuBLAS that share their
# parameters. A _bufferSize query touches no matrix, and the routine after it
# takes the same arguments, so only the routine is checked.
version: 1
optional: [batchCount, Atype, Btype, dataTypeU, dataTypeV, dataTypeVT]

definitions:
  vectors_wanted: x == 1
  stored_apart: "x == 'A' || x == 'S'"

routines:
  - family: factor-square
    names:
      - "cusolverDn{S,D,C,Z,X}{potrf,potri,lauum,sytrf,sytri,trtri}"
      - "cusolverDn{S,D,C,Z}potrfBatched"
      - "cusolverDn{Ssy,Dsy,Che,Zhe,Xsy}{evd,evdx,evj,evjBatched,evBatched,trd}"
      - "cusolverDn{Sor,Dor,Cun,Zun}gtr"
      - "cublas{S,D,C,Z}getrfBatched"
    sizes: [n]
    batch: batchCount
    matrices:
      A: {ld: lda, shape: [n, n], type: Atype, written: true}

  - family: factor
    names:
      - "cusolverDn{S,D,C,Z,X}{getrf,geqrf,gebrd}"
      - "cusolverDn{Sor,Dor,Cun,Zun}{gqr,gbr}"
      - "cublas{S,D,C,Z}geqrfBatched"
    sizes: [m, n]
    batch: batchCount
    matrices:
      A: {ld: lda, shape: [m, n], type: Atype, written: true}

  - family: solve
    names:
      - "cusolverDn{S,D,C,Z,X}{potrs,getrs,sytrs}"
      - "cusolverDn{S,D,C,Z}potrsBatched"
      - "cublas{S,D,C,Z}getrsBatched"
    sizes: [n, nrhs]
    batch: batchCount
    matrices:
      A: {ld: lda, shape: [n, n], type: Atype}
      B: {ld: ldb, shape: [n, nrhs], type: Btype, written: true}

  - family: gesv
    names: ["cusolverDn{S,D,C,Z}?gesv", cusolverDnIRSXgesv]
    sizes: [n, nrhs]
    matrices:
      A: {ld: lda, shape: [n, n], written: true}
      B: {ld: ldb, shape: [n, nrhs]}
      X: {ld: ldx, shape: [n, nrhs], written: true}

  - family: gels
    names: ["cusolverDn{S,D,C,Z}?gels", cusolverDnIRSXgels]
    sizes: [m, n, nrhs]
    matrices:
      A: {ld: lda, shape: [m, n], written: true}
      B: {ld: ldb, shape: [m, nrhs]}
      X: {ld: ldx, shape: [n, nrhs], written: true}

  - family: ormqr
    names: ["cusolverDn{Sor,Dor,Cun,Zun}mqr"]
    sizes: [m, n, k]
    matrices:
      A: {ld: lda, shape: ["left(side) ? m : n", k]}
      C: {ld: ldc, shape: [m, n], written: true}

  - family: ormtr
    names: ["cusolverDn{Sor,Dor,Cun,Zun}mtr"]
    sizes: [m, n]
    matrices:
      A: {ld: lda, shape: ["left(side) ? m : n", "left(side) ? m : n"]}
      C: {ld: ldc, shape: [m, n], written: true}

  - family: sygv
    names: ["cusolverDn{Ssy,Dsy,Che,Zhe}{gvd,gvdx,gvj}"]
    sizes: [n]
    matrices:
      A: {ld: lda, shape: [n, n], written: true}
      B: {ld: ldb, shape: [n, n], written: true}

  - family: geev
    names: [cusolverDnXgeev]
    sizes: [n]
    matrices:
      A: {ld: lda, shape: [n, n], type: Atype, written: true}
      VL: {ld: ldvl, shape: [n, n], type: dataTypeVL, when: vectors_wanted(jobvl), written: true}
      VR: {ld: ldvr, shape: [n, n], type: dataTypeVR, when: vectors_wanted(jobvr), written: true}

  - family: gesvd
    names: ["cusolverDn{S,D,C,Z,X}gesvd"]
    sizes: [m, n]
    matrices:
      A: {ld: lda, shape: [m, n], type: Atype, written: true}
      U:
        ld: ldu
        shape: [m, "jobu == 'A' ? m : min(m, n)"]
        when: stored_apart(jobu)
        type: dataTypeU
        written: true
      VT:
        ld: ldvt
        shape: ["jobvt == 'A' ? n : min(m, n)", n]
        when: stored_apart(jobvt)
        type: dataTypeVT
        written: true

  # Unlike LAPACK, these validate ldu and ldv when no vectors are wanted.
  - family: gesvdj
    names: ["cusolverDn{S,D,C,Z}gesvdj", cusolverDnXgesvdp]
    sizes: [m, n]
    matrices:
      A: {ld: lda, shape: [m, n], type: Atype, written: true}
      U:
        ld: ldu
        shape: [m, "econ ? min(m, n) : m"]
        used_when: vectors_wanted(jobz)
        type: dataTypeU
        written: true
      V:
        ld: ldv
        shape: [n, "econ ? min(m, n) : n"]
        used_when: vectors_wanted(jobz)
        type: dataTypeV
        written: true

  - family: gesvdj-batched
    names: ["cusolverDn{S,D,C,Z}gesvdjBatched"]
    sizes: [m, n]
    batch: batchCount
    matrices:
      A: {ld: lda, shape: [m, n], stride: lda * n, written: true}
      U: {ld: ldu, shape: [m, m], stride: ldu * m, used_when: vectors_wanted(jobz), written: true}
      V: {ld: ldv, shape: [n, n], stride: ldv * n, used_when: vectors_wanted(jobz), written: true}

  - family: gesvda
    names: ["cusolverDn{S,D,C,Z}gesvdaStridedBatched"]
    sizes: [m, n, rank]
    batch: batchCount
    matrices:
      A: {ld: lda, shape: [m, n], stride: strideA}
      U: {ld: ldu, shape: [m, rank], stride: strideU, when: vectors_wanted(jobz), written: true}
      V: {ld: ldv, shape: [n, rank], stride: strideV, when: vectors_wanted(jobz), written: true}

  - family: gesvdr
    names: [cusolverDnXgesvdr]
    sizes: [m, n, k]
    matrices:
      A: {ld: lda, shape: [m, n], type: Atype, written: true}
      Urand: {ld: ldUrand, shape: [m, k], type: dataTypeUrand, when: stored_apart(jobu), written: true}
      Vrand: {ld: ldVrand, shape: [n, k], type: dataTypeVrand, when: stored_apart(jobv), written: true}
