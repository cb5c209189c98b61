version: 1
name: cuda-view-copy-misuse
kind: defect
entry: cuda/tensor-memory-not-contiguous
summary: A dense copy that is discarded, dangles, or swallows the kernel's writes.
summary_zh: 连续副本被丢弃、提前销毁，或吞掉了内核的写入。

finds: >-
  The mistakes that are made while mending a view: a `contiguous()` whose result is dropped, the
  copy's data with the original's strides, a pointer that outlives its copy, and writes to a copy
  that never reach the caller.
finds_zh: >-
  修复视图问题时容易犯的错：丢弃 `contiguous()` 的返回值、副本的数据配上原张量的步长、指针比副本活得更久，以及写入副本的数据没有回到调用者手中。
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
fix: It assigns the copy, keeps it alive, or copies the result back.
fix_zh: 把副本赋给变量、延长副本的生命期，或把结果复制回去。

strict_mode: >-
  When true, a caller whose tensor the analysis could not follow no longer excuses the function.
strict_mode_zh: 设为 true 时，即使分析无法追踪调用者传入的张量，也照样报警。

limits:
  - text: >-
      Lost writes need a sign that there are any: a kernel whose body is in sight, a contract, or a
      launcher that marks its other pointers `const`.
    text_zh: 要发现写入丢失，必须有写入的迹象：能看到函数体的内核、契约，或把其他指针标为 `const` 的启动函数。
  - text: "`x.contiguous().data_ptr()` as a read-only argument of a launch is right, and gets no warning."
    text_zh: 把 `x.contiguous().data_ptr()` 用作内核启动的只读参数是正确的，不会报警。
