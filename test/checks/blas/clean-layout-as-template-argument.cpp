// Each instantiation has its own order, so what one shows of its extents says nothing of another.
// RUN: %{check}
#include <cassert>
#include <cblas.h>

template <bool ByRows> struct View {
  float &at(int i, int j) const { return ByRows ? cells[i * step + j] : cells[j * step + i]; }
  float *cells;
  int rows, columns, step;
};

template <bool ByRows> void multiply(View<ByRows> a, View<false> b, View<false> c) {
  assert(a.rows == c.rows && a.columns == b.rows && b.columns == c.columns);
  cblas_sgemm(CblasColMajor, ByRows ? CblasTrans : CblasNoTrans, CblasNoTrans, c.rows, c.columns, a.columns, 1, a.cells,
              a.step, b.cells, b.step, 0, c.cells, c.step);
}
template void multiply(View<false>, View<false>, View<false>);
template void multiply(View<true>, View<false>, View<false>);

// SITES: 0 proven, 1 undecided
