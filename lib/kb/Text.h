// Turns a file's bytes into UTF-8, and makes foreign text safe to print.

#ifndef CUDA_TIDY_KB_TEXT_H
#define CUDA_TIDY_KB_TEXT_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace cuda_tidy::kb {

/// Text that was copied from a web page has these in place of spaces.
constexpr llvm::StringLiteral NoBreakSpace = "\xC2\xA0";

/// Bytes without a byte order mark. UTF-16, which PowerShell writes, is
/// converted into Storage; anything else is taken to be UTF-8 already.
llvm::StringRef asUtf8(llvm::StringRef Bytes, std::string &Storage);

/// Text as valid UTF-8 in which no character but the line feed can act on a
/// terminal. A tab becomes a space, and any other control is spelled "\x1B".
std::string printable(llvm::StringRef Text);

} // namespace cuda_tidy::kb

#endif
