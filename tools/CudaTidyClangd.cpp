// The `cuda-tidy-clangd` language server: clangd, with our checks and hooks.

#include "driver/editor/EditorCommands.h"

namespace clang::clangd {
int clangdMain(int Count, char **Arguments);
} // namespace clang::clangd

int main(int Count, char **Arguments) {
  std::vector<const char *> Given(Arguments + 1, Arguments + Count);
  cuda_tidy::driver::EditorCommands::get().readServerArguments(Given);
  return clang::clangd::clangdMain(Count, Arguments);
}
