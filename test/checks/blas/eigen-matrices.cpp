// Eigen is a library even under -I. Its getters give sizes that callers choose, unless the type fixes them.
// RUN: %{check} -- -I/usr/include/eigen3
#include <Eigen/Core>
#include <cblas.h>

void wrong(const Eigen::MatrixXf &a, const Eigen::MatrixXf &b, Eigen::MatrixXf &c) {
  cblas_sgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, a.rows(), b.cols(), a.cols(), 1,
              // CHECK: :[[@LINE+1]]:25: warning: lda is 'a.cols()', but A has 'a.rows()' rows; fails for a.rows()=2, a.cols()=1 {{.*}} [cuda-blas-leading-dimension]
              a.data(), a.cols(), b.data(), b.rows(), 0, c.data(), c.rows());
}

void right(const Eigen::MatrixXf &a, const Eigen::MatrixXf &b, Eigen::MatrixXf &c) {
  cblas_sgemm(CblasColMajor, CblasTrans, CblasNoTrans, c.rows(), c.cols(), b.rows(), 1,
              a.data(), a.outerStride(), b.data(), b.rows(), 0, c.data(), c.rows());
}

void square(const Eigen::Matrix3f &a, const float *x, float *y) {
  cblas_sgemv(CblasColMajor, CblasNoTrans, a.rows(), a.cols(), 1, a.data(), a.cols(), x, 1, 0, y, 1);
}

// FIXED: a.data(), a.rows(), b.data(), b.rows(), 0, c.data(), c.rows());
// FIX-ON: note
