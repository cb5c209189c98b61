// The rows of a GpuMat are padded, so a kernel needs its step.
// RUN: %{check} -- -isystem /usr/include/opencv4
#include <opencv2/core/cuda.hpp>

__global__ void invert(unsigned char *image, int64_t cols, int64_t step) {
  for (int64_t x = threadIdx.x; x < cols; x += blockDim.x) image[blockIdx.x * step + x] ^= 255;
}

void withoutStep(cv::cuda::GpuMat &image) {
  // CHECK: :[[@LINE+1]]:31: warning: 'image' is used as dense memory, but nothing says that it is; fails for a view with gaps between its elements or rows (kb: {{.*}}) [cuda-view-unchecked]
  invert<<<image.rows, 256>>>(image.data, image.cols, image.cols);
}

void withStep(cv::cuda::GpuMat &image) {
  invert<<<image.rows, 256>>>(image.ptr<unsigned char>(), image.cols, image.step);
}

void whenContinuous(cv::cuda::GpuMat &image) {
  if (image.isContinuous()) invert<<<image.rows, 256>>>(image.data, image.cols, image.cols);
}

// FIXED: CV_Assert(image.isContinuous());
// FIX-ON: note
