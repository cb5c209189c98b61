# The CUDA runtime and driver, thrust and CUB.
version: 1
library_headers:
  [thrust/, cub/, cuda/std/, cutlass/, cute/, cooperative_groups, cuda_runtime.h, cuda_runtime_api.h,
   cuda_fp16.h, cuda_bf16.h, cuda_fp8.h, cublas.h, cublas_v2.h, cublas_api.h, cublasLt.h, cublasXt.h,
   cusolverDn.h, cudnn.h, nccl.h]
library_landmarks:
  thrust/: [version.h]
  cub/: [cub.cuh]
  cutlass/: [cutlass.h, util/host_tensor.h, library/library.h]
  cute/: [tensor.hpp]
hardware_types: [cudaDeviceProp, cudaFuncAttributes]

failure_values:
  cudaError: cudaErrorInvalidValue
  cudaError_t: cudaErrorInvalidValue
  CUresult: CUDA_ERROR_INVALID_VALUE
  cublasStatus_t: CUBLAS_STATUS_INVALID_VALUE
  cusolverStatus_t: CUSOLVER_STATUS_INVALID_VALUE

functions:
  # Later entries override earlier ones, so the wide patterns come first.
  - {names: ["thrust::*", "cub::Device*"], effect: use_dense}

  - {names: ["dim3::dim3", "make_{int,uint}{2,3,4}", "make_cudaExtent"], effect: fields}
  - {names: ["make_cu{,Float,Double}Complex", "make_{float,double}2"], effect: fields}
  - {names: [__trap, __assertfail, __assert_fail], effect: stop}
  - {names: [umin, llmin, ullmin], effect: min}
  - {names: [umax, llmax, ullmax], effect: max}
  - {names: ["cuda::ceil_div", "cub::DivideAndRoundUp"], effect: divide_up}
  - {names: ["__ld{g,cs,ca,cg}"], effect: dereference}
  - {names: ["cudaFree{,Host,Async,Async_ptsz}", "cuMemFree{,_v2,Async,Async_ptsz}", __syncthreads], effect: nothing}

  # Well above what any device has.
  - names:
      - "cudaDeviceProp::{multiProcessorCount,maxBlocksPerMultiProcessor,warpSize}"
      - "cudaDevAttr{MultiProcessorCount,MaxBlocksPerMultiprocessor,WarpSize}"
      - "CU_DEVICE_ATTRIBUTE_{MULTIPROCESSOR_COUNT,MAX_BLOCKS_PER_MULTIPROCESSOR,WARP_SIZE}"
    effect: hardware_count
    constants: {most: 512}
  - names:
      - "cudaDeviceProp::maxThreadsPer{Block,MultiProcessor}"
      - "cudaDevAttrMaxThreadsPer{Block,MultiProcessor}"
      - "CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_{BLOCK,MULTIPROCESSOR}"
    effect: hardware_count
    constants: {most: 4096}
  - {names: ["cu{,da}DeviceGetAttribute"], effect: hardware_count, arguments: [out, attribute]}
  - names:
      - "{cudaGetDevice,cudaGetDeviceCount,cuDeviceGetCount}"
      - "cu{,da}OccupancyMaxActiveBlocksPerMultiprocessor{,WithFlags}"
    effect: hardware_count
    arguments: [out]
    constants: {most: 128}

  # which: 0 threadIdx, 1 blockIdx, 2 blockDim, 3 gridDim.
  - {names: ["__cuda_builtin_threadIdx_t::__fetch_builtin_x"], effect: launch_variable, constants: {which: 0, axis: 0}}
  - {names: ["__cuda_builtin_threadIdx_t::__fetch_builtin_y"], effect: launch_variable, constants: {which: 0, axis: 1}}
  - {names: ["__cuda_builtin_threadIdx_t::__fetch_builtin_z"], effect: launch_variable, constants: {which: 0, axis: 2}}
  - {names: ["__cuda_builtin_blockIdx_t::__fetch_builtin_x"], effect: launch_variable, constants: {which: 1, axis: 0}}
  - {names: ["__cuda_builtin_blockIdx_t::__fetch_builtin_y"], effect: launch_variable, constants: {which: 1, axis: 1}}
  - {names: ["__cuda_builtin_blockIdx_t::__fetch_builtin_z"], effect: launch_variable, constants: {which: 1, axis: 2}}
  - {names: ["__cuda_builtin_blockDim_t::__fetch_builtin_x"], effect: launch_variable, constants: {which: 2, axis: 0}}
  - {names: ["__cuda_builtin_blockDim_t::__fetch_builtin_y"], effect: launch_variable, constants: {which: 2, axis: 1}}
  - {names: ["__cuda_builtin_blockDim_t::__fetch_builtin_z"], effect: launch_variable, constants: {which: 2, axis: 2}}
  - {names: ["__cuda_builtin_gridDim_t::__fetch_builtin_x"], effect: launch_variable, constants: {which: 3, axis: 0}}
  - {names: ["__cuda_builtin_gridDim_t::__fetch_builtin_y"], effect: launch_variable, constants: {which: 3, axis: 1}}
  - {names: ["__cuda_builtin_gridDim_t::__fetch_builtin_z"], effect: launch_variable, constants: {which: 3, axis: 2}}

  - names:
      - "cudaMalloc{,Host,Managed,Async,FromPoolAsync}{,_ptsz}"
      - cudaHostAlloc
      - "cuMemAlloc{,Host,Managed,Async,FromPoolAsync}{,_v2,_ptsz}"
    effect: allocate
    arguments: [out, bytes]
  - {names: [cudaMallocPitch, "cuMemAllocPitch{,_v2}"], effect: allocate, arguments: [out, pitch, bytes, count]}
  - {names: [cudaMalloc3D], effect: allocate, arguments: [out, extent]}
  - {names: [cublasAlloc], effect: allocate, arguments: [count, bytes, out]}

  - names: ["cudaMemcpy{,Async}{,_ptds,_ptsz}", "cuMemcpy{,HtoD,DtoH,DtoD}{,Async}{,_v2}{,_ptds,_ptsz}"]
    effect: copy
    arguments: [to, from, bytes]
  - {names: ["cudaMemcpyPeer{,Async}"], effect: copy, arguments: [to, _, from, _, bytes]}
  - {names: ["cudaMemcpyToSymbol{,Async}{,_ptds,_ptsz}"], effect: copy, arguments: [_, from, bytes]}
  - {names: ["cudaMemcpyFromSymbol{,Async}{,_ptds,_ptsz}"], effect: copy, arguments: [to, _, bytes]}
  - {names: ["cudaMemset{,Async}{,_ptds,_ptsz}", "cuMemsetD8{,_v2,Async}{,_ptds,_ptsz}"], effect: copy, arguments: [to, _, bytes]}
  - {names: ["cudaMemcpy2D{,Async}{,_ptds,_ptsz}"], effect: copy, arguments: [to, to_pitch, from, from_pitch, bytes, count]}
  - {names: ["cudaMemset2D{,Async}{,_ptds,_ptsz}"], effect: copy, arguments: [to, to_pitch, _, bytes, count]}

  - names: ["cudaLaunch{,Cooperative}Kernel{,_ptsz}"]
    effect: launch
    arguments: [kernel, grid, block, arguments, shared]
  - {names: ["cudaLaunchKernelExC{,_ptsz}"], effect: launch, arguments: [config, kernel, arguments]}
  - {names: [cudaLaunchKernelEx], effect: launch, arguments: [config, kernel]}
  - {names: ["cuLaunch{,Cooperative}Kernel{,Ex}{,_ptsz}"], effect: use_dense}

  - {names: ["thrust::{device,host,universal}_vector::*"], effect: nothing}
  - {names: ["thrust::detail::vector_base::*"], effect: use_dense}
  - {names: ["thrust::device_vector::device_vector", "thrust::host_vector::host_vector"], effect: new_list}
  - {names: ["thrust::{device,host}_vector::operator="], effect: assign}
  - {names: ["thrust::detail::vector_base::size"], effect: length}
  - {names: ["thrust::detail::vector_base::{data,begin}"], effect: begin}
  - {names: ["thrust::detail::vector_base::end"], effect: end}
  - {names: ["thrust::detail::vector_base::resize"], effect: resize, arguments: [self, count]}
  - {names: ["thrust::detail::vector_base::push_back"], effect: append}
  - names:
      - "thrust::{raw_pointer_cast,device_pointer_cast}"
      - "thrust::{device_ptr::device_ptr,device_ptr::get,pointer::get}"
    effect: identity
  - {names: ["thrust::min"], effect: min}
  - {names: ["thrust::max"], effect: max}
