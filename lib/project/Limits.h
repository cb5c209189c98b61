// How much of a project one file may draw on, with the reasons. The analysis's
// own numbers are in domain/Thresholds.h.

#ifndef CUDA_TIDY_PROJECT_LIMITS_H
#define CUDA_TIDY_PROJECT_LIMITS_H

#include <cstddef>

namespace cuda_tidy::project::limit {

/// The other files that one file's verdicts may wait for. Each can cost a
/// parse.
constexpr size_t Files = 96;
/// The nodes of the modules that it links from. So many take about a gigabyte.
constexpr size_t Nodes = 3'000'000;
/// The modules that stay in memory although nothing was linked from them. The
/// next question is often for the same file.
constexpr size_t RecentModules = 4;
/// The files with callers that are read at first. One failing caller settles a
/// size, so the rest are read only while all excuse it.
constexpr size_t FirstCallers = 2;
/// Each round of imports costs an analysis. One follows a chain of callers one
/// file further, or a member's buffer into one more class.
constexpr unsigned Rounds = 10;
/// A global that more files name is a setting, and can hold anything.
constexpr size_t UsersOfGlobal = 4;
/// A public buffer that more files name is not followed from its allocation.
constexpr size_t UsersOfField = 12;
/// With more classes behind it, a virtual call is a framework's, which knows no
/// sizes.
constexpr size_t Overriders = 12;
/// A name with more definitions, such as "init", says nothing of what is
/// called.
constexpr size_t Namesakes = 12;
/// The files that are searched for the instance of a template in a header.
constexpr size_t IncludersOfDefinition = 4;

} // namespace cuda_tidy::project::limit

#endif
