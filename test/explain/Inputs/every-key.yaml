# Every key of the format, but those that only record.json has.
$schema: knowledge.schema.json
version: 1
optional: [stride]
definitions: {twice: 2 * x}
parameter_spellings: {rows: [height]}
attributes: {OUR_LD: {property: ld, bytes: 8}}
data_type_bytes: [{bytes: 4, values: [100]}]
dtype_bytes: [{enum: Dtype, bytes: 4, floating: true, complex: false, names: [Single]}]
generated_headers: [.gen.h]
opposite_flags: {Plain: Transposed}
failure_values: {Status: "Status::Invalid"}
check_macros: [OUR_CHECK]
checking_names: [sanitize]
never_checking_names: [lookup]
library_landmarks: {ours/: [version.h]}
library_headers: [ours/]
hardware_types: [Limits]
limits: [{names: [batch], min: 1, max: 64}]
largest_buffer: 4 GiB
parameter_numbers: [{names: [OURS], routine: cublasSgemm, parameters: [m]}]
routines:
  - family: ours
    names: [our_gemv]
    entry: cuda/matmul-size-overflow
    sizes: [m]
    batch: count
    groups: groups
    optional: [count]
    matrices:
      A: {ld: lda, shape: [m, n], transposed_by: trans, written: true, may_repeat: false,
          when: m > 0, used_when: n > 0, stride: stride, type: type, element_bytes: 4}
      B: {ld: ldb, shape: [m, n], transposed_when: flipped}
    vectors:
      x: {inc: 1, length: n, sized_by: _size, written: true, may_repeat: false,
          when: m > 0, used_when: n > 0, stride: stride, type: type, element_bytes: 4}
    requires: {m must not exceed n: m <= n}
    row_major: {swap: [[m, n]], flip: [trans]}
  - {family: theirs, like: gemv, names: [their_gemv], parameters: [order, m], row_major_when: order}
functions:
  - {names: [our_alloc], effect: allocate, arguments: [out], roles: {count: n}, constants: {bytes: 4}}
tensors:
  - names: [Image]
    template_argument: [Strided]
    rank: 2
    innermost_first: true
    byte_strides: true
    dense_rows_by_convention: true
    unread_outer_sizes_are_one: true
    copies_include_gaps: true
    block_elements: true
    dense: false
    gapless: false
    unit_inner_stride: true
    spellings: {is_dense: a, dense_copy: b, copy_back: c, dense_format: d, is_channels_last: e,
                size: f, total: g, check: h, stride: i, element_bytes: j, rank: k}
entries:
  - $schema: knowledge.schema.json
    id: ours/all
    title: Title
    title_zh: 标题
    root_cause: Cause
    other_causes: Others
    other_causes_zh: 其他
    symptoms: ['pool \d+ (is|was) [a-f]{1,3}']
    checks: [cuda-blas-shape]
    os_specific: {linux: Remark}
    dead_ends: [{action: A, action_zh: 甲, why_fails_zh: 乙, example: x}]
    workarounds: [{action: A, action_zh: 甲, how_zh: 乙, example: x}]
    transition_graph:
      see_also: [{error_id: other, distinction: D, distinction_zh: 丁, condition: C, probability: 0.5}]
    verification: [{claim: C, claim_zh: 丙, how: H, how_zh: 丁}]
