// Any contract file is either read, or refused with its name and a line.

#include "kb/Contracts.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace cuda_tidy;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  kb::Contracts Read{.Defined = kb::Contracts::builtin().Defined};
  if (Error Fault = Read.addFile("f.yaml", {Data, Size})) {
    const std::string Message = toString(std::move(Fault));
    StringRef Rest = Message;
    if (!Rest.consume_front("f.yaml:") || !isDigit(Rest.front()) ||
        Rest.contains('\n'))
      abort();
    return 0;
  }
  for (const kb::Routine &Contract : Read.Routines) {
    Read.missingParameter(Contract, {"m", "n", "k"});
    Contract.Names.contains("cublasSgemm_v2");
    for (const kb::Operand &Operand : Contract.Operands)
      Operand.Columns.evaluate([](StringRef) { return INT64_MIN; });
  }
  return 0;
}
