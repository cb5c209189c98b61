version: 1
id: cuda/tensor-memory-not-contiguous
title: A kernel uses a strided tensor as if it were dense
title_zh: 内核把带步长的张量当作连续内存使用
signature: "RuntimeError: CUDA error: an illegal memory access was encountered"
signature_zh: 运行时错误：CUDA 错误：遇到了非法内存访问
error_code: cudaErrorIllegalAddress

regex:
  - an illegal memory access was encountered
  - cudaErrorIllegalAddress|CUDA_ERROR_ILLEGAL_ADDRESS
  - Invalid __global__ (read|write|atomic) of size
symptoms:
  - misaligned address|cudaErrorMisalignedAddress
  - must be (a )?contiguous
  - Expected contiguous tensor, but got non-contiguous tensor

root_cause: >-
  A kernel is given a tensor's data pointer without its strides, and assumes that the elements
  follow one another. After a transpose, a permute, an expand or a slice of an inner dimension they
  do not. The kernel then reads the wrong elements, most often with no error at all. An expanded
  tensor has fewer elements in memory than it claims, so the kernel runs past its end, and a slice
  can start at an address that vector loads cannot take. Kernels run asynchronously, so the error
  surfaces at some later call.
root_cause_zh: >-
  内核只拿到了张量的数据指针而没有步长，并假定元素依次相邻。经过 transpose、permute、expand 或对内层维度切片之后，这一假定不再成立。内核于是读到错误的元素，而且多数时候不报任何错。expand 得到的张量在内存中的元素比声称的少，内核会越过其末尾；切片的起始地址也可能不满足向量化读取的对齐要求。内核是异步执行的，所以错误会在之后的某次调用中才出现。
other_causes: >-
  An illegal access has many causes: an index out of range, an offset that overflows, freed memory,
  a pointer to the host or to another device. This is one candidate. It is likely if the failure
  goes away when every input is made contiguous.
other_causes_zh: >-
  非法访问的原因很多：下标越界、偏移量溢出、内存已释放、指针指向主机或另一块设备。这只是候选原因之一。如果把所有输入都变为连续后故障消失，就很可能是它。

checks:
  - cuda-view-noncontiguous
  - cuda-view-copy-misuse
  - cuda-view-unchecked

versions:
  - {version: CUDA 11.8, status: active}
  - {version: PyTorch 2.1.0, status: active}
  - {version: PyTorch 2.14, status: active}
  - {version: cuDNN 8.9.2, status: active}

workarounds:
  - action: Give the kernel a dense copy of each tensor that it only reads.
    action_zh: 对内核只读的张量，传入一份连续的副本。
    how: contiguous() returns the copy, and leaves the tensor as it was. A dense one is not copied.
    how_zh: contiguous() 返回副本，不会改变原张量。本来就连续的张量不会被复制。
    example: |
      x = x.transpose(0, 1).contiguous()
  - action: Refuse a strided tensor that the kernel writes.
    action_zh: 对内核要写入的张量，拒绝非连续的输入。
    how: Writes to a copy would be lost, unless they are copied back.
    how_zh: 写入副本的数据除非再复制回去，否则会丢失。
    example: |
      TORCH_CHECK(out.is_contiguous(), "out must be contiguous");
  - action: Pass the strides to the kernel, or a packed accessor, which carries them.
    action_zh: 把步长传给内核，或使用自带步长的 packed accessor。
  - action: Find the kernel that is at fault.
    action_zh: 找出出错的内核。
    example: |
      CUDA_LAUNCH_BLOCKING=1 compute-sanitizer python train.py

dead_ends:
  - action: Freeing memory, or emptying the CUDA cache.
    action_zh: 释放显存或清空 CUDA 缓存。
    why_fails: The fault is in which addresses are used, not in how much memory there is.
    why_fails_zh: 问题在于访问了哪些地址，而不是显存有多少。
  - action: Choosing another device.
    action_zh: 换一块设备。
    why_fails: The kernel computes the same wrong offsets on every device.
    why_fails_zh: 内核在任何设备上都会算出同样错误的偏移量。
  - action: Calling view(), clone() or empty_like() to get a dense tensor.
    action_zh: 用 view()、clone() 或 empty_like() 来得到连续张量。
    why_fails: >-
      view() neither makes a dense tensor strided nor a strided one dense. The other two keep the
      stride order of a transposed tensor.
    why_fails_zh: view() 既不会让连续张量变得不连续，也不会反过来。另外两个会保留转置张量的步长顺序。

transition_graph:
  frequently_confused_with:
    - error_id: cuda/matmul-size-overflow
      distinction: That gives the same message, but only for billions of elements or bytes.
      distinction_zh: 它的消息相同，但只在有数十亿个元素或字节时出现。
    - error_id: cuda/cublas-gemm-broadcast-dimension-mismatch
      distinction: There compute-sanitizer names a kernel of cuBLAS.
      distinction_zh: 那种情况下，compute-sanitizer 报告的是 cuBLAS 的内核。

official_doc_url: https://docs.nvidia.com/cuda/cuda-runtime-api/group__CUDART__TYPES.html
official_doc_section: cudaErrorIllegalAddress

verification:
  - claim: What transpose, slicing, expand, view, clone, empty_like and contiguous do to the layout.
    claim_zh: transpose、切片、expand、view、clone、empty_like 和 contiguous 对布局的影响。
    how: Run in PyTorch 2.14 on the CPU.
    how_zh: 已在 PyTorch 2.14 的 CPU 版上运行。
  - claim: The wording of the messages.
    claim_zh: 各条消息的措辞。
    how: >-
      Read in the strings of the CUDA 13.0 runtime and PyTorch 2.14, and in public reports
      (NVIDIA/cccl 1898, pytorch/pytorch 196209).
    how_zh: 来自 CUDA 13.0 运行时和 PyTorch 2.14 中的字符串，以及公开报告（NVIDIA/cccl 1898、pytorch/pytorch 196209）。
  - claim: The faults on the device, the other advice, and the versions but PyTorch 2.14.
    claim_zh: 设备上的故障、其余建议，以及 PyTorch 2.14 以外的版本。
    how: Not run. They follow from the layouts, or come from a model-written record.
    how_zh: 未经运行。它们由布局推出，或来自模型生成的记录。
