version: 1
name: cuda-view-unchecked
kind: hazard
entry: cuda/tensor-memory-not-contiguous
summary: A caller's tensor used as dense memory, with nothing that says it is.
summary_zh: 把调用者传入的张量当作连续内存使用，却没有任何保证。

finds: >-
  A tensor that comes from outside the function, and whose data pointer is used without its strides,
  a check of its layout or a dense copy. Also rows that are counted over all leading dimensions but
  stepped by one stride, with the rank unchecked. The tensors of one function share a warning.
finds_zh: 来自函数外部的张量，其数据指针在既没有步长、也没有布局检查或连续副本的情况下被使用。也包括未检查维数时，按所有前导维度计算行数却只用一个步长遍历的情形。同一函数中的张量合并为一条警告。
why: >-
  Any caller can pass `x.t()` or `x[:, :8]`, and gradients are often strided. The kernel then
  computes wrong numbers, and reports no error.
why_zh: 任何调用者都可能传入 `x.t()` 或 `x[:, :8]`，梯度本来就可能不连续。内核会悄无声息地算出错误的结果。

example: |
  #include <ATen/ATen.h>

  void launch_scale(float *data, int64_t count, float factor);

  void scale(at::Tensor x, float factor) {
    launch_scale(x.data_ptr<float>(), x.numel(), factor); // warning
  }
corrected: |
  #include <ATen/ATen.h>

  void launch_scale(float *data, int64_t count, float factor);

  void scale(at::Tensor x, float factor) {
    TORCH_CHECK(x.is_contiguous(), "x must be contiguous");
    launch_scale(x.data_ptr<float>(), x.numel(), factor);
  }

fix_on: note
fix: >-
  A tensor that may be written gets a check, and one that is only read gets a dense copy. Both are
  wrong if the kernel was written for the layout that its callers give it.
fix_zh: 可能被写入的张量会加上检查，只读的张量则改用连续副本。如果内核本来就是按调用者传入的布局编写的，这两种改法都不对。

strict_mode: >-
  When true, it also warns where the analysis cannot tell the layout, as after a library operation
  that has no contract.
strict_mode_zh: 设为 true 时，分析无法判断布局的情形也会报警，例如经过了没有契约的库操作之后。
strict_example: |
  #include <ATen/ATen.h>

  void launch_print(const float *data, int64_t count);

  void print_flipped(at::Tensor x) {
    at::Tensor flipped = x.flip({0});
    launch_print(flipped.data_ptr<float>(), flipped.numel()); // warning
  }

limits:
  - text: >-
      It cannot see checks in Python. A project that checks there can
      turn this check off, and keep the other two `cuda-view` checks.
    text_zh: 看不到 Python 中所做的检查。在那里做检查的项目可以关闭本检查，同时保留另外两个 `cuda-view` 检查。
  - text: >-
      A function of yours that has no body here, and is handed the tensor, is assumed to check it if
      its name says so, or its result decides a branch.
    text_zh: 如果你的某个函数在这里看不到函数体、又接收了该张量，那么只有当它的名字表明是检查，或它的返回值决定了分支时，才认为它做了检查。
