// No device has enough processors for these products to wrap.
// RUN: %{check}
__global__ void work(float *partial) { partial[blockIdx.x] = 0; }

void byAttribute(float **partial, int device) {
  int processors, blocksEach;
  cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, device);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocksEach, work, 256, 0);
  cudaMalloc(partial, processors * blocksEach * sizeof(float));
  work<<<processors * blocksEach, 256>>>(*partial);
}

void byProperty(float **partial, const cudaDeviceProp &device) {
  cudaMalloc(partial, device.multiProcessorCount * device.maxThreadsPerMultiProcessor * sizeof(float));
}

// SITES: 0 proven, 1 undecided
