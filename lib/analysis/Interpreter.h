// One forward pass over a function and the functions that it calls, which
// records what the rules need.

#ifndef CUDA_TIDY_ANALYSIS_INTERPRETER_H
#define CUDA_TIDY_ANALYSIS_INTERPRETER_H

#include "analysis/Changes.h"
#include "analysis/Memory.h"
#include "analysis/Observations.h"
#include "analysis/Program.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

namespace cuda_tidy::analysis {

/// The names in each assert that NDEBUG erased, by where it was written.
using ErasedAsserts =
    llvm::DenseMap<clang::SourceLocation,
                   llvm::SmallVector<const clang::IdentifierInfo *>>;

/// The results of constexpr functions, by their constant arguments.
using ConstantCalls = std::map<
    std::pair<const clang::FunctionDecl *, llvm::SmallVector<Integer, 4>>,
    Term>;

/// What the runs over one translation unit share.
struct Unit {
  clang::ASTContext &Context;
  Library &Libraries;
  const Program &Code;
  Store &Owner;
  ChangeFinder &Changes;
  const ErasedAsserts &Asserts;
  ConstantCalls &Constants;
};

struct Argument {
  const clang::Expr *Written = nullptr;
  /// An address, if it is passed by reference.
  const Value *Passed = nullptr;
  /// Without the reference.
  clang::QualType Type;
  bool ByReference = false;
  /// Null for the object of a method, and for variadic arguments.
  const clang::ParmVarDecl *Parameter = nullptr;
};

struct Call {
  const clang::Expr *At = nullptr;
  /// Null if the target is not known.
  const clang::FunctionDecl *Callee = nullptr;
  /// The object of a method comes first.
  llvm::SmallVector<Argument, 8> Arguments;
  bool HasObject = false;
};

struct LaunchShape {
  /// dim3 values; null where not known.
  const Value *Grid = nullptr, *Block = nullptr, *SharedBytes = nullptr;
  clang::QualType Type;
};

class Interpreter {
public:
  /// Beyond these, calls are not followed and expressions are lost. At twice
  /// the steps, the run ends.
  static constexpr unsigned MaxSteps = 100000;
  static constexpr unsigned MaxCallDepth = 8;
  static constexpr unsigned MaxNesting = 400;
  /// Host loops with so few rounds are run round by round.
  static constexpr unsigned MaxUnrolled = 8;
  /// After a longer round, the rest are not, unless it used BLAS or tensors.
  static constexpr unsigned MaxStepsInRound = 400;

  static Run run(const Unit &Shared, const clang::FunctionDecl &Root);

private:
  friend class Effects;

  struct Activation {
    const Frame *Where = nullptr;
    llvm::SmallDenseMap<const clang::ValueDecl *, const Value *, 16> Addresses =
        decltype(Addresses)();
    llvm::SmallVector<const clang::ValueDecl *> InScope;
    llvm::SmallVector<const Object *> Locals, Temporaries;
    /// Also those whose block has ended, since a return keeps its state.
    llvm::SmallVector<const Object *> EverLocal;
    const Value *This = nullptr;
    std::vector<std::pair<State, const Value *>> Returns;
    std::vector<State> *Breaks = nullptr, *Continues = nullptr;
    llvm::SmallVector<std::pair<const clang::LabelDecl *, State>, 0> Gotos;
    Activation *Caller = nullptr;
  };

  /// The launch that device code is running in.
  struct Launch {
    LaunchShape Shape;
    Term Variables[4][3];
    llvm::DenseMap<const Buffer *, unsigned> Touches = decltype(Touches)();
    /// The strides by which it steps through each buffer.
    llvm::DenseMap<const Buffer *, llvm::SmallSetVector<const Int *, 4>> Walks =
        decltype(Walks)();
  };
  enum Touch : unsigned { Moved = 1, Written = 2, Escaped = 4 };

  /// A variable that a loop's head replaced with a symbol of its own.
  struct LoopVariable {
    enum class Kind { Counter, Flag, Gathered, Lost } Is;
    const Value *Address;
    clang::QualType Type;
    Term Head, Start;
  };

  Interpreter(const Unit &Shared, Run &Seen);

  // Statements.cpp
  void execute(const clang::Stmt *Statement);
  void executeScoped(llvm::function_ref<void()> Body);
  void destroy(llvm::ArrayRef<const clang::ValueDecl *> Variables);
  void executeSimple(const clang::Stmt &Statement);
  void executeIf(const clang::IfStmt &If);
  void executeSwitch(const clang::SwitchStmt &Switch);
  void forgetChanges(const clang::Stmt &Within);
  void executeTry(const clang::CXXTryStmt &Try);
  void executeReturn(const clang::ReturnStmt &Return);
  void declare(const clang::VarDecl &Variable);
  void bind(const clang::ValueDecl &Variable, const Value *Initial);
  void noteErasedAssert(const clang::Stmt &Statement);
  Condition test(const clang::Expr *Expression);
  void assume(Condition Fact);
  State branch(Condition Taken);
  void leave(std::vector<State> *To);
  void joinAll(std::vector<State> &States);

  // Loops.cpp
  void executeLoop(const clang::Stmt &Loop, const clang::Expr *Test,
                   const clang::Stmt *Body, const clang::Expr *Step);
  void executeRangeLoop(const clang::CXXForRangeStmt &Loop);
  void summariseLoop(const clang::Stmt &Loop, const clang::Expr *Test,
                     llvm::function_ref<void()> Round);
  void executeBody(const clang::Stmt *Body);
  bool isNearItsEnd(const clang::Expr *Test);
  void forgetAtHead(const Change &Changed, const clang::Expr *Test,
                    std::vector<LoopVariable> &Variables,
                    llvm::SmallVectorImpl<Condition> &Facts);
  const Value *placeOf(const clang::Expr *Target, bool &WholeArray);
  void keepAfterLoop(const LoopVariable &Variable, const Value *End);

  // Expressions.cpp
  /// An address for an lvalue.
  const Value *evaluate(const clang::Expr *Expression);
  const Value *valueOf(const clang::Expr *Expression);
  const Value *addressOf(const clang::Expr *Expression);
  const Int *intOf(const clang::Expr *Expression);
  const Value *dispatch(const clang::Expr &Expression);
  const Value *evaluateName(const clang::DeclRefExpr &Name);
  const Value *evaluateMember(const clang::MemberExpr &Member);
  const Value *evaluateCast(const clang::CastExpr &Cast);
  const Value *evaluateList(const clang::Expr &List,
                            llvm::ArrayRef<clang::Expr *> Items);
  const Value *evaluateLambda(const clang::LambdaExpr &Lambda);
  const Value *
  evaluateConditional(const clang::AbstractConditionalOperator &Op);
  const Value *evaluateNew(const clang::CXXNewExpr &New);
  const Value *evaluateConstant(const clang::Expr &Expression);
  const Value *variableAddress(const clang::ValueDecl &Variable);
  const Value *temporary(const Value *Contents);
  const Value *lostResult(const clang::Expr &Expression);
  const Value *held(const Value *Stored, const clang::ValueDecl *Holder,
                    const clang::Expr *Source);

  // Operators.cpp
  const Value *evaluateUnary(const clang::UnaryOperator &Op);
  const Value *evaluateBinary(const clang::Expr &Whole,
                              clang::BinaryOperatorKind Op,
                              const clang::Expr *Left,
                              const clang::Expr *Right);
  const Value *evaluateAssignment(const clang::Expr &Whole,
                                  clang::BinaryOperatorKind Op,
                                  const clang::Expr *Left,
                                  const clang::Expr *Right);
  const Value *evaluateLogical(const clang::Expr &Whole, bool IsAnd,
                               const clang::Expr *Left,
                               const clang::Expr *Right);
  const Value *compare(const clang::Expr &Whole, clang::BinaryOperatorKind Op,
                       const Value *Left, const Value *Right);
  const Value *arithmetic(const clang::Expr &Whole,
                          clang::BinaryOperatorKind Op, const Value *Left,
                          const Value *Right, clang::QualType Type);
  const Int *convert(const Int &From, clang::QualType To,
                     const clang::Expr &At);
  const Value *advance(const clang::Expr &At, const Value *Address,
                       clang::QualType Element, const Int &Index,
                       bool Backwards, bool IsSubscript);
  Condition truth(const Value *Any);
  const Int *boolean(Condition Test, const clang::Expr &Source);

  // Calls.cpp
  const Value *evaluateCall(const clang::CallExpr &Expression);
  const Value *evaluateConstruction(const clang::CXXConstructExpr &Expression);
  void addArguments(Call &To, llvm::ArrayRef<const clang::Expr *> Written);
  const Value *perform(const Call &Made, const Callable *Closure = nullptr);
  /// Takes each function that a pointer may hold under its own condition; an
  /// unknown one is null.
  const Value *
  forEachCallee(const Value *Target,
                llvm::function_ref<const Value *(const Callable *)> Perform);
  const Value *invoke(const Value *Target, const Call &Written);
  bool mayFollow(const clang::FunctionDecl &Definition);
  const Value *follow(const clang::FunctionDecl &Definition, const Call &Made,
                      const Callable *Closure = nullptr);
  const Value *followOnce(const clang::FunctionDecl &Definition,
                          const Call &Made);
  void initialiseMembers(const clang::CXXConstructorDecl &Constructor);
  const Value *valueOf(const Argument &Given);

  // OpaqueCalls.cpp
  const Value *callOpaque(const Call &Made);
  const Value *opaqueResult(const Call &Made, bool IsLibrary);
  void forgetWritable(const Argument &Given);
  void runCallback(const Callable &Callback, const Call &Made);
  void vet(const Value *Any, const clang::Stmt &Checker);

  // Uses.cpp
  void launch(const Call &Made, const LaunchShape &Shape);
  const Value *launchVariable(unsigned Which, unsigned Axis, const Call &Made);
  Term extentOf(const Value *Dimensions, clang::QualType Type, unsigned Axis,
                const Int **Computed = nullptr);
  MemoryUse beginUse(MemoryUse::Kind By, const Call &Made);
  void gather(MemoryUse &Use, const Value *Any, MemoryUse::Access Does,
              unsigned Depth = 0);
  void finishUse(MemoryUse Use);
  void useArguments(MemoryUse::Kind By, const Call &Made);
  void noteKeptPointers(const Value *Result);
  void noteStoredValues();
  bool isAlive(const Tensor &Copy) const;
  void touch(const Value *Address, Touch How);
  void handOver(const Value *Any, const clang::Expr *At, bool Escapes);
  void noteSize(SizeUse::Kind As, const Value *Size, const clang::Expr &At,
                const Int *Other = nullptr, bool Whole = false);
  std::vector<Named> scope();
  Moment moment(const clang::Expr *At);

  // Routines.cpp
  void callRoutine(const kb::Routine &Contract, const Call &Made);
  void bindRoutineArgument(BlasCall &To, llvm::StringRef Name, const Call &Made,
                           Term Group);

  const Unit &Shared;
  Run &Seen;
  Store &Owner;
  symbolic::Algebra &Terms;
  Memory Mem;
  Activation *Active = nullptr;
  Launch *Launched = nullptr;
  llvm::DenseMap<const clang::Decl *, const Value *> Globals;
  llvm::DenseMap<const clang::OpaqueValueExpr *, const Value *> Opaques;
  llvm::DenseMap<std::pair<const void *, const void *>, const Value *> Getters;
  llvm::SmallPtrSet<const Tensor *, 8> EscapedTensors;
  unsigned Steps = 0, Nesting = 0, Unrolling = 0, Moments = 0;
  /// A pointer into a tensor or a pitched allocation has been made.
  bool HasStridedMemory = false;
  /// While above 0, nothing is recorded.
  unsigned Muted = 0;
};

} // namespace cuda_tidy::analysis

#endif
