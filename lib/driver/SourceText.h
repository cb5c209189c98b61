// The text of users' files: reading it, and finding lines and columns in it.

#ifndef CUDA_TIDY_DRIVER_SOURCETEXT_H
#define CUDA_TIDY_DRIVER_SOURCETEXT_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cuda_tidy::driver {

/// A file's bytes. The error names the cause, but not the file.
llvm::Expected<std::string> readFile(llvm::StringRef Path);
/// Likewise, but refuses UTF-16, UTF-32 and binary files.
llvm::Expected<std::string> readText(llvm::StringRef Path);
/// Likewise, without a byte order mark; the error names the file.
llvm::Expected<std::string> readDocument(llvm::StringRef Path);

llvm::StringRef withoutByteOrderMark(llvm::StringRef Text);

/// Each line with its line end.
std::vector<llvm::StringRef> splitLines(llvm::StringRef Text);

/// Counted from 1. A byte order mark takes no column.
struct Position {
  unsigned Line = 1;
  unsigned Column = 1;    ///< In bytes, as clang counts.
  unsigned CodePoint = 1; ///< In characters, as SARIF and GitHub count.
};

class SourceText {
public:
  explicit SourceText(std::string Bytes);

  llvm::StringRef bytes() const { return Bytes; }
  Position positionOf(unsigned Offset) const;
  /// The bytes of the lines from First to Last, as far as they exist.
  llvm::StringRef lines(unsigned First, unsigned Last) const;
  /// How the line at Offset ends, or else the line before it.
  llvm::StringRef lineEndAt(unsigned Offset) const;

private:
  std::string Bytes;
  std::vector<unsigned> LineStarts;
};

/// Reads each file once. One that cannot be read is empty.
class SourceTexts {
public:
  const SourceText &operator[](llvm::StringRef Path);

private:
  llvm::StringMap<SourceText> Texts;
};

} // namespace cuda_tidy::driver

#endif
