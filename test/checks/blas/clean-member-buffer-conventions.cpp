// None of these sizes is a mistake: a release, a token size, a factored one, and a spare row.
// RUN: %{check}
#include <cblas.h>
#include <vector>

class Released {
public:
  explicit Released(int n) : gradient_(n), n_(n) {}
  void release() { gradient_.resize(0); }
  void scale() { cblas_sscal(n_, 2, gradient_.data(), 1); }

private:
  std::vector<float> gradient_;
  int n_;
};

class Trained {
public:
  Trained(int in, int out, bool training) : in_(in), out_(out) { gradient_.resize(training ? size_t(in) * out : 1); }
  void backward(const float *x, const float *d) {
    cblas_sger(CblasRowMajor, out_, in_, 1, d, 1, x, 1, gradient_.data(), in_);
  }

private:
  std::vector<float> gradient_;
  int in_, out_;
};

struct Settings {
  int hidden, heads, head_size;
};
class Attention {
public:
  explicit Attention(Settings s) : s_(s), query_(s.hidden) {}
  void project(const float *w, const float *x) {
    cblas_sgemv(CblasRowMajor, CblasNoTrans, s_.heads * s_.head_size, s_.hidden, 1, w, s_.hidden, x, 1, 0, query_.data(), 1);
  }

private:
  Settings s_;
  std::vector<float> query_;
};

struct Hessenberg {
  explicit Hessenberg(int m) : cells(new float[size_t(m + 1) * m]), m(m), step(m + 1) {}
  void identity() {
    for (int j = 0; j < m; ++j)
      for (int i = 0; i < m; ++i)
        cells[i + j * step] = i == j;
  }
  void apply(const float *x, float *y) { cblas_sgemv(CblasColMajor, CblasNoTrans, m + 1, m, 1, cells, step, x, 1, 0, y, 1); }
  float *cells;
  int m, step;
};

// SITES: 0 proven, 4 undecided
