# Tensor types beside PyTorch's.
version: 1
library_headers: [dlpack/, tvm/, opencv2/, Eigen/, unsupported/Eigen/]
library_landmarks:
  dlpack/: [dlpack.h]
  tvm/: [ffi, runtime]
  Eigen/: [Core]
  unsupported/Eigen/: [CXX11]

tensors:
  - names: [ggml_tensor]
    rank: 4
    innermost_first: true
    byte_strides: true
    dense_rows_by_convention: true
    unread_outer_sizes_are_one: true
    copies_include_gaps: true
    block_elements: true
    spellings:
      is_dense: "ggml_is_contiguous({&0})"
      size: "{0.}ne[{1}]"
      stride: "{0.}nb[{1}]"
      element_bytes: "ggml_element_size({&0})"
      check: "GGML_ASSERT({0})"
  # DLPack has no one test of density, so its fix is given in words.
  - names: [DLTensor]
  - names: ["tvm::ffi::{Tensor,TensorView}"]
    spellings:
      is_dense: "{0.}IsContiguous()"
      check: 'TVM_FFI_ICHECK({0}) << "{1}"'
  - names: ["cv::cuda::GpuMat"]
    rank: 2
    byte_strides: true
    unit_inner_stride: true
    dense_rows_by_convention: true
    unread_outer_sizes_are_one: false
    copies_include_gaps: false
    block_elements: false
    spellings:
      is_dense: "{0.}isContinuous()"
      check: "CV_Assert({0})"
  # is_exhaustive() rules out gaps, but not a transposed mapping.
  - names: ["{,cuda::}std::mdspan"]
    template_argument: ["{,cuda::}std::layout_stride"]
    spellings:
      is_dense: "{0.}is_exhaustive()"

functions:
  - {names: ["ggml_tensor::data"], effect: data}
  - {names: ["ggml_tensor::ne"], effect: size}
  - {names: ["ggml_tensor::nb"], effect: stride}
  - {names: [ggml_nelements], effect: total}
  - {names: [ggml_nbytes], effect: total, constants: {bytes: 1}}
  - {names: [ggml_nrows], effect: row_count}
  - {names: ["ggml_is_contiguous{,_0}"], effect: is_dense}
  - {names: [ggml_is_contiguously_allocated], effect: is_gapless}
  - {names: ["ggml_is_contiguous_{rows,to_1}"], effect: has_dense_rows}
  - {names: [ggml_is_contiguous_1], effect: has_dense_rows, constants: {free: 1}}
  - {names: [ggml_is_contiguous_2], effect: has_dense_rows, constants: {free: 2}}
  - {names: [ggml_is_contiguous_to_2], effect: has_dense_rows, constants: {dense: 2}}
  - {names: [ggml_is_contiguous_to_3], effect: has_dense_rows, constants: {dense: 3}}
  - {names: [ggml_are_same_shape], effect: same_sizes}
  - {names: [ggml_are_same_stride], effect: same_strides}
  - {names: ["ggml_is_{transposed,empty,quantized}", "ggml_{element_size,type_size,type_name,blck_size,row_size}"], effect: nothing}

  - {names: ["DLTensor::data"], effect: data}
  - {names: ["DLTensor::ndim"], effect: rank}
  - {names: ["DLTensor::shape"], effect: size}
  - {names: ["DLTensor::strides"], effect: stride}

  - {names: ["tvm::ffi::{Tensor,TensorView}::data_ptr"], effect: data}
  - {names: ["tvm::ffi::{Tensor,TensorView}::{ndim,dim}"], effect: rank}
  - {names: ["tvm::ffi::{Tensor,TensorView}::{size,sizes,shape}"], effect: size, arguments: [self, dim]}
  - {names: ["tvm::ffi::{Tensor,TensorView}::{stride,strides}"], effect: stride, arguments: [self, dim]}
  - {names: ["tvm::ffi::{Tensor,TensorView}::numel"], effect: total}
  - {names: ["tvm::ffi::{,Tensor::,TensorView::}{IsContiguous,is_contiguous}"], effect: is_dense}
  - {names: ["tvm::ffi::TensorView::TensorView"], effect: identity}
  - {names: ['tvm::ffi::ShapeView::{at,operator\[\]}'], effect: element, arguments: [self, index]}
  - {names: ["tvm::ffi::ShapeView::data"], effect: begin}
  # Its destructor throws.
  - {names: ["tvm::ffi::details::ErrorBuilder::ErrorBuilder"], effect: stop}
  - {names: ["tvm::ffi::details::LogCheck_EQ"], effect: require_equal}
  - {names: ["tvm::ffi::details::LogCheck_LT"], effect: require_less}
  - {names: ["tvm::ffi::details::LogCheck_GT"], effect: require_less, arguments: [other, self]}
  - {names: ["tvm::ffi::details::LogCheck_LE"], effect: require_less, constants: {or_equal: 1}}
  - {names: ["tvm::ffi::details::LogCheck_GE"], effect: require_less, arguments: [other, self], constants: {or_equal: 1}}

  - {names: ["cv::cuda::GpuMat::{data,ptr,cudaPtr}"], effect: data, arguments: [self, index]}
  - {names: ["cv::cuda::GpuMat::rows"], effect: size, constants: {dim: 0}}
  - {names: ["cv::cuda::GpuMat::cols"], effect: size, constants: {dim: 1}}
  - {names: ["cv::cuda::GpuMat::{step,step1}"], effect: stride, constants: {dim: 0}}
  - {names: ["cv::cuda::GpuMat::isContinuous"], effect: is_dense}
  - {names: ["cv::cuda::GpuMat::{colRange,col,operator()}"], effect: slice, constants: {dim: 1}}
  - {names: ["cv::cuda::GpuMat::rowRange"], effect: slice, constants: {dim: 0}}

  - {names: ["{,cuda::}std::mdspan::data_handle"], effect: data}
  - {names: ["{,cuda::}std::mdspan::extent"], effect: size, arguments: [self, dim]}
  - {names: ["{,cuda::}std::mdspan::stride"], effect: stride, arguments: [self, dim]}
  - {names: ["{,cuda::}std::mdspan::size"], effect: total}
  - {names: ["{,cuda::}std::mdspan::is_exhaustive"], effect: is_dense}
