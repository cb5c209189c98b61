// Lets clang parse what nvcc accepts. It is included before each CUDA file.
//
// It declares, and never defines: nothing is compiled. Functions are templates
// so that any real declaration, the toolkit's or the user's, wins over them.

#ifndef CUDA_TIDY_NVCC_COMPATIBILITY_H
#define CUDA_TIDY_NVCC_COMPATIBILITY_H
#pragma clang system_header

#define CUDA_TIDY_WANTS_TOOLKIT_CUDA_H
#include <__clang_cuda_runtime_wrapper.h>
#undef CUDA_TIDY_WANTS_TOOLKIT_CUDA_H

// nvcc includes these too, <functional> with --extended-lambda. <math.h> puts
// isfinite in the global namespace.
#include <assert.h>
#include <ctime>
#include <functional>
#include <math.h>
#include <new>
#include <stdio.h>

// Cooperative groups offer clusters to a compiler that says it has them.
#define _CG_CLUSTER_INTRINSICS_AVAILABLE

// nvcc has min and max on the host too.
#define CUDA_TIDY_MIN_MAX(A, B)                                                \
  template <int = 0> __host__ decltype((A)0 + (B)0) min(A, B);                 \
  template <int = 0> __host__ decltype((A)0 + (B)0) max(A, B);
#define CUDA_TIDY_MIN_MAX_MIXED(A, B)                                          \
  CUDA_TIDY_MIN_MAX(A, A)                                                      \
  CUDA_TIDY_MIN_MAX(A, B)                                                      \
  CUDA_TIDY_MIN_MAX(B, A)                                                      \
  CUDA_TIDY_MIN_MAX(B, B)
CUDA_TIDY_MIN_MAX_MIXED(int, unsigned)
CUDA_TIDY_MIN_MAX_MIXED(long, unsigned long)
CUDA_TIDY_MIN_MAX_MIXED(long long, unsigned long long)
CUDA_TIDY_MIN_MAX_MIXED(float, double)
#undef CUDA_TIDY_MIN_MAX_MIXED
#undef CUDA_TIDY_MIN_MAX

// Loads and stores with cache hints, of which clang has only some.
template <class T> __device__ T __ldca(const T *);
template <class T> __device__ T __ldcg(const T *);
template <class T> __device__ T __ldcs(const T *);
template <class T> __device__ T __ldcv(const T *);
template <class T> __device__ T __ldlu(const T *);
template <class T, class Value> __device__ void __stcg(T *, Value);
template <class T, class Value> __device__ void __stcs(T *, Value);
template <class T, class Value> __device__ void __stwb(T *, Value);
template <class T, class Value> __device__ void __stwt(T *, Value);

// The user's code sees nvcc's own macros. The toolkit's headers must settle on
// clang before that, or they would use builtins that only nvcc has.
#if __has_include(<cuda/std/__cccl/compiler.h>)
#include <cuda/std/__cccl/compiler.h>
#endif
#if __has_include(<nv/target>)
#include <nv/target>
#endif
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ CUDA_TIDY_TOOLKIT_MAJOR
#define __CUDACC_VER_MINOR__ CUDA_TIDY_TOOLKIT_MINOR
#define __CUDACC_VER_BUILD__ 0
#define __CUDA_API_VER_MAJOR__ CUDA_TIDY_TOOLKIT_MAJOR
#define __CUDA_API_VER_MINOR__ CUDA_TIDY_TOOLKIT_MINOR
// Clang always has what these options of nvcc turn on.
#define __CUDACC_EXTENDED_LAMBDA__ 1
#define __CUDACC_RELAXED_CONSTEXPR__ 1
// To clang, every lambda can run on both sides.
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) true
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false

#endif
