// Remembers the answers to searches and proofs. The same question comes up in
// each instantiation of a template, after each import from another file, and at
// each edit in an editor, although always in the terms of a new trace.

#ifndef CUDA_TIDY_SYMBOLIC_MEMO_H
#define CUDA_TIDY_SYMBOLIC_MEMO_H

#include "symbolic/Valuation.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace cuda_tidy::symbolic {

/// The same for questions that differ only in which symbols they use.
class Fingerprint {
public:
  using Digest = std::pair<uint64_t, uint64_t>;

  /// Ranges has those of the symbols.
  Fingerprint(llvm::ArrayRef<Condition> Conditions, const Valuation &Ranges);

  void add(const Atom *Factor);
  void addNumber(Integer Number);
  /// For work that depends on which of two atoms was made first.
  void addOrderOfCreation();
  Digest digest() const;

private:
  /// False if it was added before.
  bool isNew(const void *Node);
  void add(Range Bounds);
  void add(Term Value);
  void add(Condition Test);

  const Valuation &Ranges;
  llvm::SmallVector<uint8_t, 2048> Bytes;
  llvm::SmallDenseMap<const void *, unsigned, 128> Numbers;
  llvm::SmallVector<unsigned, 32> AtomIds;
};

/// Each thread has its own, for each type of answer.
template <typename Answer>
Answer recall(const Fingerprint &Question, llvm::function_ref<Answer()> Work) {
  // Some tens of megabytes, and several times what a large file asks.
  constexpr size_t MaxAnswers = 100000;
  thread_local llvm::DenseMap<Fingerprint::Digest, Answer> Answers;
  const Fingerprint::Digest Key = Question.digest();
  if (const auto Earlier = Answers.find(Key); Earlier != Answers.end())
    return Earlier->second;
  if (Answers.size() == MaxAnswers)
    Answers.clear();
  Answer New = Work();
  return Answers[Key] = std::move(New);
}

} // namespace cuda_tidy::symbolic

#endif
