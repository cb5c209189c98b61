// Runs CUDA source on the host: a launch runs the first thread of its last block.
// Each line of input, "program rows cols shift", gives one line of output.
#include <csetjmp>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <functional>
#include <map>

#define __global__
#define __device__
#define __host__
static struct { unsigned x, y, z; } blockIdx, threadIdx;
#define LAUNCH(kernel, blocks, threads) (blockIdx.x = (blocks) - 1, kernel)

static const char *const Base = reinterpret_cast<const char *>(uintptr_t{1} << 44);
void seen(const char *address) {
  printf("@%lld ", (long long)(uintptr_t(address) - uintptr_t(Base)));
}

using Run = std::function<void(const char *, double *, int, int, int)>;
static sigjmp_buf Stopped;

static int runAll(std::map<int, Run> programs) {
  for (int number : {SIGILL, SIGTRAP, SIGFPE, SIGABRT})
    signal(number, [](int caught) { siglongjmp(Stopped, caught); });
  for (int program, rows, cols, shift; scanf("%d %d %d %d", &program, &rows, &cols, &shift) == 4;) {
    double log[3] = {};
    if (const int caught = sigsetjmp(Stopped, 1)) {
      puts(caught == SIGABRT ? "refused" : "undefined");
      continue;
    }
    try {
      programs.at(program)(Base, log, rows, cols, shift);
      printf("%.17g %.17g %.17g\n", log[0], log[1], log[2]);
    } catch (const std::exception &) {
      puts("refused");
    }
  }
  return 0;
}
