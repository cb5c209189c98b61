# The vocabulary that all BLAS contracts share.
version: 1

# A flag is an enumerator in cuBLAS and CBLAS, and a letter in cublas.h, PyTorch and Fortran.
definitions:
  plain: "x == 0 || x == 'N' || x == 'n' || x == 111"
  left: "x == 0 || x == 'L' || x == 'l' || x == 141"

parameter_spellings:
  A: [Aarray, dA, d_A]
  B: [Barray, dB]
  C: [Carray]
  X: [dX]
  U: [d_U]
  V: [d_V]
  x: [xarray, hostPtr]
  y: [yarray]
  m: [m_array]
  n: [n_array]
  k: [k_array]
  lda: [lda_array, ldda]
  ldb: [ldb_array, lddb]
  ldc: [ldc_array]
  ldx: [lddx]
  trans: [transa]
  transa: [transa_array]
  transb: [transb_array]
  Atype: [dataTypeA]
  Btype: [dataTypeB]
  batchCount: [batchSize, num_batches]
  S: [d_S]
  ipiv: [devIpiv, dipiv]
  info: [infoArray, d_info]
  work: [Workspace, d_work]
  lwork_bytes: [workspaceInBytesOnDevice]
  dWorkspace: [bufferOnDevice]

opposite_flags:
  CUBLAS_OP_N: CUBLAS_OP_T
  CUBLAS_OP_T: CUBLAS_OP_N
  CblasNoTrans: CblasTrans
  CblasTrans: CblasNoTrans
  '"N"': '"T"'
  '"T"': '"N"'
  '"n"': '"t"'
  '"t"': '"n"'
  "'N'": "'T'"
  "'T'": "'N'"
  "'n'": "'t'"
  "'t'": "'n'"

# By the values of cudaDataType. Types of under a byte are left out.
data_type_bytes:
  - {bytes: 1, values: [3, 8, 28, 29, 30]}
  - {bytes: 2, values: [2, 7, 9, 14, 20, 22]}
  - {bytes: 4, values: [0, 6, 10, 12, 15, 21, 23]}
  - {bytes: 8, values: [1, 4, 11, 13, 24, 26]}
  - {bytes: 16, values: [5, 25, 27]}
