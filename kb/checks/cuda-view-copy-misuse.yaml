version: 1
name: cuda-view-copy-misuse
kind: defect
entry: cuda/tensor-memory-not-contiguous
summary: A dense copy that is discarded, dangles, or swallows the kernel's writes.
summary_zh: 连续副本被丢弃、提前销毁，或吞掉了内核的写入。

finds: >-
  The mistakes that are made while mending a view: a `contiguous()` whose result is dropped, the
  original launched in place of its copy, the copy's data with the original's strides, a pointer
  that outlives its copy, and writes to a copy that never reach the caller.
finds_zh: >-
  修复视图问题时容易犯的错：丢弃 `contiguous()` 的返回值、做了副本却仍把原张量传给内核、副本的数据配上原张量的步长、指针比副本活得更久，以及写入副本的数据没有回到调用者手中。
why: >-
  `contiguous()` returns a dense tensor itself, so each of these passes every test with dense
  inputs, and fails on the first view.
why_zh: 对本来就连续的张量，`contiguous()` 返回的就是它自己。因此这些写法能通过所有使用连续输入的测试，遇到第一个视图才出错。

example: |
  #include <ATen/ATen.h>

  void launch_print(const float *data, int64_t count);

  void print(at::Tensor x) {
    x.contiguous(); // warning
    launch_print(x.data_ptr<float>(), x.numel());
  }
corrected: |
  #include <ATen/ATen.h>

  void launch_print(const float *data, int64_t count);

  void print(at::Tensor x) {
    x = x.contiguous();
    launch_print(x.data_ptr<float>(), x.numel());
  }

fix_on: note
fix: It keeps the copy, uses it in place of the original, or copies the result back.
fix_zh: 保留副本、用副本代替原张量，或把结果复制回去。
strict_mode: When true, it warns unless the code is proven right.
strict_mode_zh: 设为 true 时，除非能证明代码正确，否则都会报警。

limits:
  - text: A launcher that is only declared is taken to write through each pointer that is not `const`.
    text_zh: 对只有声明的启动函数，凡是非 `const` 的指针都视为会被写入。
  - text: "`x.contiguous().data_ptr()` as a read-only argument of a launch is right, and gets no warning."
    text_zh: 把 `x.contiguous().data_ptr()` 用作内核启动的只读参数是正确的，不会报警。
