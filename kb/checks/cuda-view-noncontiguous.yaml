version: 1
name: cuda-view-noncontiguous
kind: defect
entry: cuda/tensor-memory-not-contiguous
summary: A known view, or a layout that the code half handles, used as dense memory.
summary_zh: 把已知的视图，或只处理了一部分步长的布局，当作连续内存使用。

finds: >-
  The data pointer of a transposed, permuted, expanded or sliced tensor that reaches a kernel, cuBLAS,
  a copy or a host loop without its strides. Also a kernel that gets only some of the strides that are open, a
  `*_like` or `clone` result that kept a view's stride order, an original that is used in place of
  its dense copy, and a pitched buffer or a padded matrix object that is used without its pitch.
finds_zh: >-
  经过 transpose、permute、expand 或切片的张量，其数据指针在不带步长的情况下传给了内核、cuBLAS、拷贝函数或主机端循环。也包括只传了部分未确定步长的内核、保留了视图步长顺序的 `*_like` 或 `clone` 结果、做了连续副本却仍被使用的原张量，以及使用时未带 pitch 的 pitched 缓冲区或带填充的矩阵对象。
why: >-
  A view shares its memory with the tensor that it came from, and only the strides differ. Without
  them the kernel sees the old order, or runs past the end.
why_zh: 视图与原张量共用内存，区别只在步长。没有步长，内核看到的仍是原来的顺序，甚至会越界。

example: |
  #include <ATen/ATen.h>

  void launch_row_sums(const float *in, float *out, int64_t rows, int64_t cols);

  at::Tensor column_sums(at::Tensor x) {
    TORCH_CHECK(x.dim() == 2 && x.is_contiguous());
    at::Tensor t = x.transpose(0, 1);
    at::Tensor sums = at::empty({t.size(0)}, t.options());
    launch_row_sums(t.data_ptr<float>(), // warning
                    sums.data_ptr<float>(), t.size(0), t.size(1));
    return sums;
  }
corrected: |
  #include <ATen/ATen.h>

  void launch_row_sums(const float *in, float *out, int64_t rows, int64_t cols);

  at::Tensor column_sums(at::Tensor x) {
    TORCH_CHECK(x.dim() == 2 && x.is_contiguous());
    at::Tensor t = x.transpose(0, 1).contiguous();
    at::Tensor sums = at::empty({t.size(0)}, t.options());
    launch_row_sums(t.data_ptr<float>(),
                    sums.data_ptr<float>(), t.size(0), t.size(1));
    return sums;
  }

fix_on: note
fix: >-
  A tensor that is only read gets a dense copy. A view that is written gets a copy that is copied
  back, or else a check, so that no write is lost. A `*_like` result is mended at its allocation.
  A 2-D copy is given the pitch. For other uses the rows are allocated unpadded, if nothing but copies
  takes the pitch. For a matrix object the remedy is given in words.
fix_zh: 只读的张量改用连续副本。会被写入的视图则使用副本并复制回去，或加入检查，以免写入丢失。`*_like` 的结果在分配处修正。二维拷贝改为传入 pitch；对其他用法，如果只有拷贝函数用到 pitch，则改为分配不带填充的行。对矩阵对象，只用文字说明修正方法。

strict_mode: When true, it also warns where the analysis cannot tell whether the view is dense.
strict_mode_zh: 设为 true 时，分析无法判断视图是否连续的情形也会报警。

limits:
  - text: It sees which strides a kernel is given, not whether the kernel uses them rightly.
    text_zh: 它能看到内核拿到了哪些步长，但看不到内核是否用对了。
  - text: >-
      The warning is wrong if the kernel is meant to see the memory's own order. Pass the tensor that
      the view was made from.
    text_zh: 如果内核本来就要按内存中的顺序处理数据，警告就是误报。请改为传入生成该视图的原张量。
