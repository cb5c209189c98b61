// TVM's tensor view may have any strides.

// No package has TVM's headers, so this runs only where CUDA_TIDY_TVM_FFI names them.
// REQUIRES: tvm-ffi
// RUN: %{check} -- -I%{tvm-ffi}

#include <tvm/ffi/container/tensor.h>
using tvm::ffi::TensorView;

void launch(const void *cells, int64_t count, int64_t step = 1);

void unchecked(TensorView x) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: 'x' is used as dense memory, but nothing says that it is; fails for x[::2], with sizes [2], strides [2] {{.*}} [cuda-view-unchecked]
  launch(x.data_ptr(), x.numel());
}

void checked(TensorView x) {
  TVM_FFI_ICHECK(x.IsContiguous()) << "x must be contiguous";
  launch(x.data_ptr(), x.numel());
}

void unit_stride(TensorView x) {
  TVM_FFI_ICHECK_EQ(x.ndim(), 1);
  TVM_FFI_ICHECK_EQ(x.stride(0), 1);
  launch(x.data_ptr(), x.size(0));
}

void with_its_stride(TensorView x) { launch(x.data_ptr(), x.shape()[0], x.strides()[0]); }

// FIXED: TVM_FFI_ICHECK(x.IsContiguous()) << "x must be contiguous";
// FIX-ON: note
