// Which functions the trace of each function may run, and so which sites it can
// reach.

#ifndef CUDA_TIDY_ANALYSIS_CALLGRAPH_H
#define CUDA_TIDY_ANALYSIS_CALLGRAPH_H

#include "analysis/Topic.h"
#include "models/Library.h"
#include "project/Program.h"

namespace cuda_tidy::analysis {

class CallGraph {
public:
  CallGraph(const project::Program &Program, const models::Library &Libraries);

  /// Without those that it calls only on its way to an abort.
  llvm::ArrayRef<const ir::Function *>
  usualCalleesOf(const ir::Function &Function) const {
    return Vertices[Function.Id].UsualCallees;
  }
  bool leadsTo(const ir::Function &Function, Topic What) const;
  /// Whether it is host code that leads to no launch, BLAS call or tensor.
  bool isPlain(const ir::Function &Function) const;
  /// Those with a body that it names, once for each mention.
  llvm::ArrayRef<const ir::Function *>
  calleesOf(const ir::Function &Caller) const {
    return Vertices[Caller.Id].Callees;
  }
  /// The nodes of its own body.
  size_t sizeOf(const ir::Function &Function) const {
    return Vertices[Function.Id].Size;
  }
  /// The roots and all that they lead to. A function comes after its callees,
  /// unless they call it back.
  llvm::ArrayRef<const ir::Function *> calleesFirst() const { return Order; }

private:
  struct Vertex {
    llvm::SmallVector<const ir::Function *, 0> Callees, UsualCallees;
    size_t Size = 0;
    /// A set of topics, and of whether it leads to device code or a copy.
    unsigned Reaches = 0;
    /// It names the data of a class that may be a matrix.
    bool NamesData = false;
    /// It, or an accessor that it calls, does so, and it leads to a copy or a
    /// launch. Its callers are run only if it has a finding.
    bool MayPassData = false;
  };

  void scan(const ir::Node *Part, Vertex &Into, bool Aborts = false);
  void scanName(const ir::Node &Use, Vertex &Into);
  void sort();
  void spreadToCallers();

  const project::Program &Program;
  const models::Library &Libraries;
  /// By Id.
  std::vector<Vertex> Vertices;
  /// What the initialiser of each global leads to.
  std::map<const ir::Variable *, Vertex> Globals;
  std::vector<const ir::Function *> Order;
};

} // namespace cuda_tidy::analysis

#endif
