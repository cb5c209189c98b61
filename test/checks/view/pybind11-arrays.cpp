// NumPy arrays are dense only if their flags say so.

// RUN: %{check} -- %{python-headers}

#include <pybind11/numpy.h>
namespace py = pybind11;

void launch(const float *cells, long count);

// CHECK: :[[@LINE+1]]:{{.*}} warning: 'x' is used as dense memory, but nothing says that it is; fails for a view with gaps between its elements or rows {{.*}} [cuda-view-unchecked]
void any_layout(py::array_t<float> x) { launch(x.data(), x.size()); }

void in_rows(py::array_t<float, py::array::c_style | py::array::forcecast> x) { launch(x.data(), x.size()); }

void tested(py::array_t<float> x) {
  if (!(x.flags() & py::array::c_style))
    throw std::invalid_argument("x must be contiguous");
  launch(x.data(), x.size());
}

void tested_in_python(py::array_t<float> x) {
  if (!x.attr("flags").attr("c_contiguous").cast<bool>())
    throw std::invalid_argument("x must be contiguous");
  launch(x.data(), x.size());
}

void tested_by_type(py::array_t<float> x) {
  if (!py::isinstance<py::array_t<float, py::array::c_style>>(x))
    throw std::invalid_argument("x must be contiguous");
  launch(x.data(), x.size());
}

float through_a_buffer(py::array_t<float> x) {
  py::buffer_info info = x.request();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: 'info' is used as dense memory, but nothing says that it is; fails for a view with gaps between its elements or rows {{.*}} [cuda-view-unchecked]
  const float *cells = static_cast<const float *>(info.ptr);
  float sum = 0;
  for (long i = 0; i < info.shape[0]; ++i)
    sum += cells[i];
  return sum;
}

PYBIND11_MODULE(arrays, m) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: 'x' is used as dense memory, but nothing says that it is; fails for a view with gaps between its elements or rows {{.*}} [cuda-view-unchecked]
  m.def("bound", [](py::array_t<float> x) { launch(x.data(), x.size()); });
}

// FIX-ON: note note note
