// A member is too small for the largest size that its method lets through, or for a loop over a batch.
// RUN: %{check}
#include <cblas.h>
#include <vector>

class Scores {
public:
  void configure(int longest) {
    longest_ = longest;
    wrong_.resize(longest);
    right_.resize(size_t(longest) * longest);
  }
  void run(const float *x, int length) {
    if (length > longest_)
      return;
    // CHECK: :[[@LINE+1]]:62: warning: the call reaches 16 bytes into A, whose allocation has 8; fails for length=2, longest_=2 {{.*}} [cuda-blas-buffer-extent]
    cblas_sger(CblasColMajor, length, length, 1, x, 1, x, 1, wrong_.data(), length);
    cblas_sger(CblasColMajor, length, length, 1, x, 1, x, 1, right_.data(), length);
  }

private:
  int longest_ = 0;
  std::vector<float> wrong_, right_;
};

class Dense {
public:
  Dense(int in, int out) : in_(in), out_(out) {}
  void reshape(int batch) {
    batch_ = batch;
    wrong_.resize(size_t(batch) * in_);
    right_.resize(size_t(batch) * out_);
  }
  void forward(const float *w, const float *x) {
    for (size_t i = 0; i < batch_; ++i) {
      // CHECK: :[[@LINE+1]]:79: warning: the call reaches 8 bytes into y, whose allocation has 4; fails for out_=2, in_=1, batch_=1, i=0 {{.*}} [cuda-blas-buffer-extent]
      cblas_sgemv(CblasRowMajor, CblasNoTrans, out_, in_, 1, w, in_, x, 1, 0, wrong_.data() + i * out_, 1);
      cblas_sgemv(CblasRowMajor, CblasNoTrans, out_, in_, 1, w, in_, x, 1, 0, right_.data() + i * out_, 1);
    }
  }

private:
  int in_, out_, batch_ = 0;
  std::vector<float> wrong_, right_;
};

// FIX-ON: words words
