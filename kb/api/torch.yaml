# PyTorch's tensors: at::Tensor, and torch::stable::Tensor of the stable ABI.
version: 1
library_headers: [ATen/, c10/, torch/, pybind11/]
library_landmarks:
  ATen/: [ATen.h]
  c10/: [macros]
  torch/: [library.h, all.h, headeronly]
  pybind11/: [pybind11.h]
check_macros: [TORCH_CHECK, STD_TORCH_CHECK]

parameter_spellings:
  size: [shape, sizes]

dtype_bytes:
  - enum: c10::ScalarType
    bytes: 1
    names: [Byte, Char, Bool, Float8_e5m2, Float8_e4m3fn, Float8_e5m2fnuz, Float8_e4m3fnuz, Float8_e8m0fnu]
  - {enum: "c10::ScalarType", bytes: 2, names: [Short, UInt16]}
  - {enum: "c10::ScalarType", bytes: 4, names: [Int, UInt32]}
  - {enum: "c10::ScalarType", bytes: 8, names: [Long, UInt64]}
  - {enum: "c10::ScalarType", bytes: 2, floating: true, names: [Half, BFloat16]}
  - {enum: "c10::ScalarType", bytes: 4, floating: true, names: [Float]}
  - {enum: "c10::ScalarType", bytes: 8, floating: true, names: [Double]}
  - {enum: "c10::ScalarType", bytes: 4, complex: true, names: [ComplexHalf]}
  - {enum: "c10::ScalarType", bytes: 8, complex: true, names: [ComplexFloat]}
  - {enum: "c10::ScalarType", bytes: 16, complex: true, names: [ComplexDouble]}

tensors:
  - names: ["at::{Tensor,TensorBase}"]
    spellings:
      is_dense: "{0.}is_contiguous()"
      dense_copy: "{0.}contiguous()"
      copy_back: "{0.}copy_({1})"
      dense_format: "at::MemoryFormat::Contiguous"
      is_channels_last: "{0.}is_contiguous(at::MemoryFormat::ChannelsLast)"
      rank: "{0.}dim()"
      size: "{0.}size({1})"
      stride: "{0.}stride({1})"
      total: "{0.}numel()"
      check: 'TORCH_CHECK({0}, "{1}")'
  - names: ["{at,torch::headeronly::detail}::{,GenericPacked}TensorAccessor{,Base}"]
    spellings:
      size: "{0.}size({1})"
      stride: "{0.}stride({1})"
  - names: ["torch::stable::Tensor"]
    spellings:
      is_dense: "{0.}is_contiguous()"
      rank: "{0.}dim()"
      size: "{0.}size({1})"
      stride: "{0.}stride({1})"
      total: "{0.}numel()"
      check: 'STD_TORCH_CHECK({0}, "{1}")'

functions:
  - {names: ["c10::{,Header}{,Only}ArrayRef::{,Header}{,Only}ArrayRef", "c10::SmallVector::SmallVector"], effect: new_list}
  - {names: ["c10::{,HeaderOnly}ArrayRef::size"], effect: length}
  - {names: ["c10::{,HeaderOnly}ArrayRef::empty"], effect: is_empty}
  - {names: ['c10::{,HeaderOnly}ArrayRef::{at,operator\[\]}'], effect: element, arguments: [self, index]}
  - {names: ["c10::{,HeaderOnly}ArrayRef::front"], effect: element, constants: {index: 0}}
  - {names: ["c10::{,HeaderOnly}ArrayRef::back"], effect: element, constants: {index: -1}}
  - {names: ["c10::{,HeaderOnly}ArrayRef::{data,begin,cbegin}"], effect: begin}
  - {names: ["c10::{,HeaderOnly}ArrayRef::{end,cend}"], effect: end}
  - {names: ["c10::{,HeaderOnly}ArrayRef::vec"], effect: identity}
  - {names: ["c10::{,HeaderOnly}ArrayRef::equals", "c10::operator=="], effect: equal}
  - {names: ["c10::operator!="], effect: unequal}
  - {names: ["c10::multiply_integers", "c10::{size_from_dim_,size_to_dim_}"], effect: product_of_all}
  - {names: ["c10::mul_overflows"], effect: checked_multiply, arguments: [self, other, out]}
  - {names: ["c10::checked_convert", "at::native::safe_downcast"], effect: checked_cast}
  - {names: ["c10::add_overflows"], effect: checked_add, arguments: [self, other, out]}
  - {names: ["at::ceil_div", "at::cuda::ATenCeilDiv"], effect: divide_up}
  - {names: ["c10::{,DataPtr::}{Allocator::allocate,Allocator::raw_allocate}"], effect: allocate, arguments: [_, bytes]}
  - {names: ["c10::cuda::CUDACachingAllocator::raw_alloc"], effect: allocate, arguments: [bytes]}

  - names:
      - "at::{Tensor::Tensor,TensorArg::TensorArg,TensorGeometryArg::TensorGeometryArg}"
      - 'at::TensorArg::operator{->,\*}'
      - 'c10::MaybeOwned::{operator->,operator\*,borrowed}'
    effect: identity
  - {names: ["at::{Tensor,TensorBase}::operator=", "torch::stable::Tensor::operator="], effect: assign}

  - names: ["{at::Tensor,at::TensorBase,torch::stable::Tensor}::{data,data_ptr,const_data_ptr,mutable_data_ptr}"]
    effect: data
  - {names: ["{at,torch::headeronly::detail}::{,GenericPacked}TensorAccessorBase::data"], effect: data}
  - {names: ["{at::TensorBase,torch::stable::Tensor}::scalar_type"], effect: dtype}
  - {names: ["{at::TensorBase,torch::stable::Tensor}::{element_size,itemsize}"], effect: element_bytes}
  - {names: ["at::{Tensor,TensorBase}::{grad,mutable_grad,_fw_grad,_base}"], effect: nothing}
  - {names: ["at::TensorBase::{accessor,generic_packed_accessor,packed_accessor64}"], effect: accessor}
  - {names: ["at::TensorBase::packed_accessor32"], effect: accessor, constants: {most: 2147483647}}
  - names: ["{at,torch::headeronly::detail}::{,GenericPacked}TensorAccessorBase::{size,sizes}"]
    effect: size
    arguments: [self, dim]
  - names: ["{at,torch::headeronly::detail}::{,GenericPacked}TensorAccessorBase::{stride,strides}"]
    effect: stride
    arguments: [self, dim]
  - {names: ["{at::TensorBase,torch::stable::Tensor}::{dim,ndimension}"], effect: rank}
  - {names: ["{at,at::Tensor,at::TensorBase,torch::stable::Tensor}::{size,sizes}"], effect: size, arguments: [self, dim]}
  - {names: ["{at,at::Tensor,at::TensorBase,torch::stable::Tensor}::{stride,strides}"], effect: stride, arguments: [self, dim]}
  - {names: ["{at,at::TensorBase,torch::stable::Tensor}::numel"], effect: total}
  - {names: ["at::TensorBase::nbytes"], effect: total, constants: {bytes: 1}}
  - {names: ["{at::TensorBase,torch::stable::Tensor}::is_contiguous"], effect: is_dense}
  - {names: ["at::TensorBase::is_non_overlapping_and_dense"], effect: is_gapless}
  - {names: ["{at::TensorBase,torch::stable::Tensor}::defined"], effect: is_defined}
  - {names: ["at::{,cuda::detail::,native::}canUse32BitIndexMath"], effect: fits_int}
  - {names: ["at::{,Tensor::}is_same_size"], effect: same_sizes}
  - {names: ["at::{checkContiguous,checkAllContiguous}"], effect: require_dense, arguments: [_, self]}
  - {names: ["at::TensorBase::suggest_memory_format"], effect: suggest_format}
  - {names: ["at::TensorBase::options"], effect: with_format}
  - {names: ["c10::TensorOptions::{TensorOptions,memory_format,dtype,device,layout,requires_grad,pinned_memory}"], effect: with_format}
  - {names: ["c10::{dtype,device,memory_format}"], effect: with_format}
