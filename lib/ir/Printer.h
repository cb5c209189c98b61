// Prints IR as text: a line for each statement, and expressions in prefix form.

#ifndef CUDA_TIDY_IR_PRINTER_H
#define CUDA_TIDY_IR_PRINTER_H

#include "ir/Module.h"
#include "llvm/Support/raw_ostream.h"

namespace cuda_tidy::ir {

std::string toString(const Type &Printed);
std::string toString(const Node &Expression);
/// With the lambdas that are written in it.
void print(const Function &Printed, llvm::raw_ostream &Out);

} // namespace cuda_tidy::ir

#endif
