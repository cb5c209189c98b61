// Writes into a trace where sizes go, and what becomes of tensors and pointers.

#ifndef CUDA_TIDY_INTERP_RECORDER_H
#define CUDA_TIDY_INTERP_RECORDER_H

#include "domain/Memory.h"
#include "llvm/ADT/SetVector.h"

namespace cuda_tidy::interp {

using namespace domain;

enum Touch : unsigned { Moved = 1, Written = 2, Escaped = 4 };

/// What a kernel does with the buffers that it is given.
struct KernelAccesses {
  /// Sets of Touch.
  llvm::DenseMap<const Buffer *, unsigned> Touches;
  /// The strides by which it steps through each tensor, and all its offsets
  /// into pitched memory.
  llvm::DenseMap<const Buffer *, llvm::SmallSetVector<const Int *, 4>> Walks;
  /// Its first few offsets, in bytes, into memory that an object may own.
  llvm::DenseMap<const Object *, llvm::SmallVector<Term, 2>> Offsets;

  struct Bound {
    const ir::Node *Test;
    const Int *Index, *Count;
  };
  /// Its tests of the form "index < count", or the opposite.
  std::vector<Bound> Bounds;
  unsigned BlockIndexReads = 0;
};

class Recorder {
public:
  Recorder(FunctionTrace &Trace, Memory &Mem) : Trace(Trace), Mem(Mem) {}

  ProgramPoint point(const ir::Node *At) {
    return {At, Mem.Where, Mem.Now.Path, ++Points};
  }
  /// Keeps the use of a value that may have wrapped, or that tells what such a
  /// value means. Null if it is neither.
  SizeUse *noteSize(SizeUse::Kind As, const Value *Size, const ir::Node &At,
                    const Int *Other = nullptr, bool Whole = false);
  /// Keeps a value that goes wrong above a limit.
  SizeUse *noteLimit(Bottleneck By, const Int &Size, Integer Limit,
                     const ir::Node &At);
  /// Keeps a store of a pointer with a run-time offset into an array.
  void noteTableEntry(const Value *Address, const Value *Stored);
  /// A table that is copied holds the same pointers.
  void noteTableCopy(const Pointer &To, const Pointer &From);
  /// A pointer that a kernel has moved by an index.
  void noteStep(const Pointer &To, const Int &Index);
  /// The pointers in a value.
  void touch(const Value *Address, Touch How);
  /// The tensors in a value may be read from here on; if they escape, at any
  /// later time.
  void handOver(const Value *Any, const ir::Node *At, bool Escapes,
                TensorEvent::Exit Leaves = TensorEvent::Exit::None);

  /// Set for code that is evaluated only to learn a value.
  bool IsMuted = false;
  /// Null outside a kernel whose launch is followed.
  KernelAccesses *Kernel = nullptr;
  llvm::SmallPtrSet<const Tensor *, 8> EscapedTensors;

private:
  FunctionTrace &Trace;
  Memory &Mem;
  unsigned Points = 0;
};

} // namespace cuda_tidy::interp

#endif
