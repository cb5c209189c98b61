// Each group takes its share of a buffer, and the call's inner size is a product.
// RUN: %{check}
#include <cblas.h>
#include <vector>

void convolve(int groups, int channels, int taps, int length, int filters, const float *weights, float *out) {
  const size_t share = size_t(length) * channels * taps;
  std::vector<float> columns(share * groups);
  for (int g = 0; g < groups; ++g)
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, filters, length, channels * taps, 1, weights, channels * taps,
                columns.data() + g * share, channels * taps, 0, out, length);
}

// SITES: 1 proven, 0 undecided
