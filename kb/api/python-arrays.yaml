# NumPy and DLPack arrays, as pybind11 and nanobind pass them to C++.
version: 1
library_headers: [nanobind/]
library_landmarks:
  nanobind/: [nanobind.h]

tensors:
  - names: ["pybind11::{array,array_t}"]
    byte_strides: true
    dense_rows_by_convention: false
    unread_outer_sizes_are_one: false
    copies_include_gaps: false
    block_elements: false
    spellings:
      is_dense: "({0.}flags() & pybind11::array::c_style)"
  - names: ["pybind11::{buffer,buffer_info}"]
    byte_strides: true
    dense_rows_by_convention: false
    unread_outer_sizes_are_one: false
    copies_include_gaps: false
    block_elements: false
  # The flags are c_style (1) or f_style (2), with or without forcecast (16). An argument in another layout is copied.
  - {names: ["pybind11::array_t"], template_argument: ["{1,2,17,18}"], byte_strides: true, dense: true}

  - {names: ["nanobind::ndarray"], spellings: {size: "{0.}shape({1})", stride: "{0.}stride({1})"}}
  - {names: ["nanobind::ndarray"], template_argument: ["nanobind::any_contig"], gapless: true}
  - {names: ["nanobind::ndarray"], template_argument: ["nanobind::c_contig"], dense: true}
  - {names: ["nanobind::ndarray"], template_argument: ["nanobind::f_contig"], dense: true, innermost_first: true}

functions:
  - {names: ["pybind11::{array,array_t}::{data,mutable_data}"], effect: data, arguments: [self, index]}
  - {names: ["pybind11::buffer_info::ptr", "nanobind::ndarray::data"], effect: data}
  - {names: ["pybind11::{array,buffer_info}::ndim", "nanobind::ndarray::ndim"], effect: rank}
  - {names: ["pybind11::{array,buffer_info}::shape", "nanobind::ndarray::shape{,_ptr}"], effect: size, arguments: [self, dim]}
  - {names: ["pybind11::{array,buffer_info}::strides", "nanobind::ndarray::stride{,_ptr}"], effect: stride, arguments: [self, dim]}
  - {names: ["pybind11::{array,buffer_info}::size", "nanobind::ndarray::size"], effect: total}
  - {names: ["pybind11::array::nbytes", "nanobind::ndarray::nbytes"], effect: total, constants: {bytes: 1}}
  - {names: ["pybind11::array::flags", "pybind11::detail::object_api::attr", "pybind11::isinstance", "pybind11::buffer_info::view"], effect: may_check}
  - {names: ["pybind11::{array,array_t}::ensure"], effect: nothing}
  - {names: ["pybind11::buffer::request"], effect: alias}
  - {names: ["pybind11::buffer_info::buffer_info"], effect: identity}
  # Python calls what these are given, with any arguments.
  - {names: ["{pybind11,nanobind}::{module_,class_}::def{,_static}", "torch::Library::{def,impl}"], effect: nothing}
