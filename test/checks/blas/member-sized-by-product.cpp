// A quotient is no setting of its own, so it cannot stand for the product that sized the buffer.
// RUN: %{check}
#include <cblas.h>
#include <vector>

class Means {
public:
  void reshape(int images, int channels, int count) {
    images_ = images, channels_ = channels, count_ = count;
    means_.resize(size_t(images) * channels);
  }
  void forward(const float *x, const float *ones) {
    const int planes = images_ * channels_, pixels = count_ / planes;
    // CHECK: :[[@LINE+1]]:88: warning: the call reaches 8 bytes into y, whose allocation has 4; fails for images_=1, channels_=1, count_=2 {{.*}} [cuda-blas-buffer-extent]
    cblas_sgemv(CblasRowMajor, CblasNoTrans, pixels, planes, 1, x, planes, ones, 1, 0, means_.data(), 1);
    cblas_sgemv(CblasRowMajor, CblasNoTrans, planes, pixels, 1, x, pixels, ones, 1, 0, means_.data(), 1);
  }

private:
  int images_ = 0, channels_ = 0, count_ = 0;
  std::vector<float> means_;
};

// FIX-ON: words
