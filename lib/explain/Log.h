// A pasted log, cleaned of what terminals and launchers add to its messages.

#ifndef CUDA_TIDY_EXPLAIN_LOG_H
#define CUDA_TIDY_EXPLAIN_LOG_H

#include "kb/Pattern.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <vector>

namespace cuda_tidy::explain {

/// Consecutive rows of a log, from First up to but not including End.
struct Rows {
  size_t First = 0, End = 0;
};

struct Excerpt {
  /// Counted from 1.
  size_t Line = 0;
  std::string Text;
};

/// A row is a line that is not blank, or a part of a long one. Colours, rank
/// prefixes, time stamps and the sides of boxes are not part of it.
class Log {
public:
  static constexpr size_t MaxBytes = size_t{1} << 31;
  /// How many rows one message may have been broken over.
  static constexpr size_t MaxWrap = 5;

  /// Bytes must outlive the log, and be no more than MaxBytes.
  explicit Log(llvm::StringRef Bytes);
  Log(const Log &) = delete;
  Log &operator=(const Log &) = delete;

  size_t size() const { return Starts.size() - 1; }
  /// All rows run together, as kb::appendFolded() writes them.
  llvm::StringRef folded() const { return Folded; }
  llvm::StringRef folded(Rows Range) const;
  /// The rows that hold a part of folded(), which must not be empty.
  Rows rowsOf(llvm::StringRef Part) const;
  /// A part of folded() with its capitals back.
  std::string spelling(llvm::StringRef Part) const;
  Excerpt excerpt(Rows Range) const;

  /// Where the pattern first matches.
  std::optional<Rows> find(const kb::Pattern &Wanted) const;

private:
  struct RowStart {
    uint32_t InSource, InFolded;
  };

  /// Cleans the row that starts at Offset into Buffer, and moves Offset on.
  llvm::StringRef readRow(size_t &Offset, std::string &Buffer) const;
  std::string textOf(Rows Range) const;
  bool matches(const kb::Pattern &Wanted, Rows Range) const;

  std::string Converted;
  llvm::StringRef Source;
  std::string Folded;
  /// One for each row, and one for the end.
  std::vector<RowStart> Starts;
};

} // namespace cuda_tidy::explain

#endif
