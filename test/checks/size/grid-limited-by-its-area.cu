// The grid's width comes from the device, so it is not known; a test of the grid's area limits it.
// RUN: %{check}
#include <cassert>

cudaDeviceProp device;

__global__ void clear(float *data, size_t count) {
  const size_t first = blockIdx.x * blockDim.x + threadIdx.x;
  if (first < count) data[first] = 0;
}

void clear_slices(float *data, size_t count, int slices) {
  const int resident = device.maxThreadsPerMultiProcessor * device.multiProcessorCount / 512;
  const int across = (resident + slices - 1) / slices;
  assert(across * slices < 1024);
  clear<<<dim3(across, slices), 512>>>(data, count);
}

// SITES: 0 proven, 1 undecided
