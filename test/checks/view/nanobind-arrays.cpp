// An ndarray is dense only if its type says so.

// RUN: %{check} -- %{python-headers} -I%{nanobind}

#include <nanobind/ndarray.h>
namespace nb = nanobind;

void launch(const float *cells, size_t count, int64_t step = 1);

// CHECK: :[[@LINE+1]]:{{.*}} warning: 'x' is used as dense memory, but nothing says that it is; fails for x[::2], with sizes [2], strides [2] {{.*}} [cuda-view-unchecked]
void any_layout(nb::ndarray<const float, nb::device::cuda> x) { launch(x.data(), x.size()); }

void in_rows(nb::ndarray<const float, nb::c_contig, nb::device::cuda> x) { launch(x.data(), x.size()); }

void in_columns(nb::ndarray<const float, nb::ndim<2>, nb::f_contig> x) { launch(x.data(), x.size()); }

void in_any_order(nb::ndarray<const float, nb::any_contig> x) { launch(x.data(), x.size()); }

void with_its_stride(nb::ndarray<const float, nb::ndim<1>> x) { launch(x.data(), x.shape(0), x.stride(0)); }

// FIX-ON: words
