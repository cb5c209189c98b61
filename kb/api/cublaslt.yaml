# cuBLASLt: layouts are descriptors, which are judged when a matmul uses them.
version: 1

# In the tiled orders, from 2 on, the leading dimension spans 32 columns of whole
# tiles. They are checked at the transform that makes or reads them.
definitions:
  row_order: x == 1
  linear_order: x <= 1
  tile_rows: "x == 4 ? 32 : x == 3 ? 8 : 1"

attributes:
  CUBLASLT_MATRIX_LAYOUT_TYPE: {property: type, bytes: 4}
  CUBLASLT_MATRIX_LAYOUT_ORDER: {property: order, bytes: 4}
  CUBLASLT_MATRIX_LAYOUT_ROWS: {property: rows, bytes: 8}
  CUBLASLT_MATRIX_LAYOUT_COLS: {property: cols, bytes: 8}
  CUBLASLT_MATRIX_LAYOUT_LD: {property: ld, bytes: 8}
  CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT: {property: batch, bytes: 4}
  CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET: {property: stride, bytes: 8}
  CUBLASLT_MATRIX_LAYOUT_PLANE_OFFSET: {property: plane, bytes: 8}
  CUBLASLT_MATRIX_LAYOUT_BATCH_MODE: {property: pointer_array, bytes: 4}
  CUBLASLT_MATMUL_DESC_TRANSA: {property: transa, bytes: 4}
  CUBLASLT_MATMUL_DESC_TRANSB: {property: transb, bytes: 4}

functions:
  - names: [cublasLtMatrixLayoutCreate]
    effect: new_descriptor
    arguments: [out, type, rows, cols, ld]
    constants: {order: 0, batch: 1, stride: 0, pointer_array: 0, plane: 0}
  - names: [cublasLtMatrixLayoutInit]
    effect: new_descriptor
    arguments: [self, type, rows, cols, ld]
    constants: {order: 0, batch: 1, stride: 0, pointer_array: 0, plane: 0}
  - names: [cublasLtMatmulDescCreate]
    effect: new_descriptor
    arguments: [out]
    constants: {transa: 0, transb: 0}
  - names: [cublasLtMatmulDescInit]
    effect: new_descriptor
    arguments: [self]
    constants: {transa: 0, transb: 0}
  - names: ["cublasLt{MatrixLayout,MatmulDesc}SetAttribute"]
    effect: set_attribute
    arguments: [self, attribute, value, bytes]
  - names: ["cublasLtMatmulAlgo{GetHeuristic,Check}", "cublasLt*Destroy"]
    effect: nothing

routines:
  # The extent of a planar complex matrix is not judged: its two halves lie where the offset says.
  - family: lt-matmul
    names: [cublasLtMatmul]
    sizes: [Adesc.rows, Adesc.cols, Bdesc.rows, Bdesc.cols, Ddesc.rows, Ddesc.cols]
    batch: Ddesc.batch
    matrices:
      A:
        ld: Adesc.ld
        shape: [Adesc.rows, Adesc.cols]
        transposed_when: row_order(Adesc.order)
        when: linear_order(Adesc.order)
        used_when: "!Adesc.pointer_array && !Adesc.plane"
        stride: Adesc.stride
        type: Adesc.type
      B:
        ld: Bdesc.ld
        shape: [Bdesc.rows, Bdesc.cols]
        transposed_when: row_order(Bdesc.order)
        when: linear_order(Bdesc.order)
        used_when: "!Bdesc.pointer_array && !Bdesc.plane"
        stride: Bdesc.stride
        type: Bdesc.type
      C:
        ld: Cdesc.ld
        shape: [Cdesc.rows, Cdesc.cols]
        transposed_when: row_order(Cdesc.order)
        when: linear_order(Cdesc.order)
        used_when: "!Cdesc.pointer_array && !Cdesc.plane && beta != 0"
        stride: Cdesc.stride
        type: Cdesc.type
        may_repeat: true
      D:
        ld: Ddesc.ld
        shape: [Ddesc.rows, Ddesc.cols]
        transposed_when: row_order(Ddesc.order)
        when: linear_order(Ddesc.order)
        used_when: "!Ddesc.pointer_array && !Ddesc.plane"
        stride: Ddesc.stride
        type: Ddesc.type
        written: true
    requires:
      op(A) must have as many rows as D: "(plain(computeDesc.transa) ? Adesc.rows : Adesc.cols) == Ddesc.rows"
      op(B) must have as many columns as D: "(plain(computeDesc.transb) ? Bdesc.cols : Bdesc.rows) == Ddesc.cols"
      op(A) must have as many columns as op(B) has rows: >-
        (plain(computeDesc.transa) ? Adesc.cols : Adesc.rows) ==
        (plain(computeDesc.transb) ? Bdesc.rows : Bdesc.cols)

  # An input whose factor is 0 is not read, and may have no layout.
  - family: lt-transform
    names: [cublasLtMatrixTransform]
    sizes: [Adesc.rows, Adesc.cols, Cdesc.rows, Cdesc.cols]
    matrices:
      A:
        ld: Adesc.ld
        shape:
          - >-
            linear_order(Adesc.order) ? Adesc.rows :
            32 * tile_rows(Adesc.order) * ((Adesc.rows + tile_rows(Adesc.order) - 1) / tile_rows(Adesc.order))
          - Adesc.cols
        transposed_when: row_order(Adesc.order)
        used_when: linear_order(Adesc.order) && !Adesc.plane && alpha != 0
        type: Adesc.type
      B:
        ld: Bdesc.ld
        shape:
          - >-
            linear_order(Bdesc.order) ? Bdesc.rows :
            32 * tile_rows(Bdesc.order) * ((Bdesc.rows + tile_rows(Bdesc.order) - 1) / tile_rows(Bdesc.order))
          - Bdesc.cols
        transposed_when: row_order(Bdesc.order)
        when: beta != 0
        used_when: linear_order(Bdesc.order) && !Bdesc.plane
        type: Bdesc.type
      C:
        ld: Cdesc.ld
        shape:
          - >-
            linear_order(Cdesc.order) ? Cdesc.rows :
            32 * tile_rows(Cdesc.order) * ((Cdesc.rows + tile_rows(Cdesc.order) - 1) / tile_rows(Cdesc.order))
          - Cdesc.cols
        transposed_when: row_order(Cdesc.order)
        used_when: linear_order(Cdesc.order) && !Cdesc.plane
        type: Cdesc.type
        written: true
