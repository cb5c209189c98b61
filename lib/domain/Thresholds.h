// Every number at which the analysis gives up, or a rule changes its mind, with
// its reason. Budgets count steps and not time, so that results repeat.

#ifndef CUDA_TIDY_DOMAIN_THRESHOLDS_H
#define CUDA_TIDY_DOMAIN_THRESHOLDS_H

#include "symbolic/Range.h"
#include <cstddef>

namespace cuda_tidy::threshold {

using symbolic::Integer;

// The budget of one trace.

/// Beyond this, calls are not followed. A dispatch over some hundred kernels
/// fits.
constexpr unsigned Steps = 100000;
/// A wrapper's BLAS call is judged only at its callers, and a check's body is
/// better than a guess, so those two kinds of call get half as much again.
constexpr unsigned StepsForWrappers = Steps * 3 / 2;
/// Here the trace ends. Until then the function's own statements still run.
constexpr unsigned StepsToEnd = Steps * 2;
/// A helper leads to no launch, BLAS call or tensor. One that takes more steps,
/// as a logger does, would leave none for the sites that come after it.
constexpr unsigned StepsOfHelper = 8000;
/// Loops stop running round by round early, to leave steps for what follows.
constexpr unsigned StepsForUnrolling = Steps / 2;
/// Steps say little of memory where structs are large, so a trace that has
/// taken this many bytes follows no more calls, and ends at twice as many.
constexpr size_t TraceBytes = size_t(96) << 20;
/// Calls within calls. A lambda does not count: dispatch macros nest them.
constexpr unsigned CallDepth = 8;
/// Statements and expressions within each other, which take the stack.
constexpr unsigned Nesting = 400;
/// A call is followed only with half of that to spare.
constexpr unsigned NestingForCalls = Nesting / 2;
/// A call that took fewer steps is cheaper to run again than to remember.
constexpr unsigned StepsWorthReusing = 32;

// The budget of one translation unit.

/// The traces that are kept for findings and fixes. Beyond this many bytes, a
/// new trace follows no calls.
constexpr size_t KeptBytes = size_t(1) << 30;
/// Host code that leads to no launch, BLAS call or tensor, such as a decoder,
/// can nest calls without end and holds few sites. All of it together gets so
/// many steps, and so many more for each node.
constexpr size_t PlainSteps = 200000, PlainStepsPerNode = 2;
/// However large the file, such a function is followed if it is this small.
constexpr size_t PlainCallSteps = 64;
/// So is one with a site that waits for its callers, if its own trace is this
/// short. Each further caller in a chain runs it all again.
constexpr unsigned AwaitedSteps = 8000;

// Loops.

/// A host loop with so few rounds, such as one over a tensor's dimensions or a
/// table of shapes, runs round by round.
constexpr unsigned UnrolledRounds = 8;
/// Loops within loops that run that way.
constexpr unsigned UnrolledDepth = 2;
/// After a longer round the rest run as one, unless it used BLAS or a tensor.
constexpr unsigned StepsInRound = 400;
/// A loop that adds less than this in each round gathers nothing large.
constexpr Integer LargeStep = 1 << 30;

// The size of values.

/// An older part of an integer's history is dropped, so that walks stay cheap.
constexpr unsigned HistoryDepth = 120;
/// A pointer or tensor that may be more values than this is unknown.
constexpr unsigned Alternatives = 16;
/// A struct that was merged from more origins than this is unknown.
constexpr unsigned Merges = 12;
/// Each store copies an array's entries, so one with more forgets them.
constexpr size_t Entries = 96;
/// A subscript that varies selects among at most so many entries.
constexpr size_t SubscriptCandidates = 24;
/// Of a longer list in braces, no item is kept.
constexpr size_t ListItems = 64;
/// Of a tuple that is assigned to a tie, no later part is kept.
constexpr size_t TupleParts = 12;
/// A list of sizes or strides is no longer than this.
constexpr Integer ShapeItems = 16;
/// The parts of one value that are searched for tensors and pointers.
constexpr unsigned PartsSearched = 512;
/// The same for all arguments of a call, and the pointers followed on the way.
constexpr size_t ValuesSearched = 1024, PointersFollowed = 3;
/// The fields of one struct in scope that a fix may name.
constexpr size_t NamedFields = 24;

// The machine.

/// No address space holds more elements, so a size in bytes cannot wrap.
constexpr Integer Elements = Integer(1) << 56;
/// No tensor has more dimensions than this in practice.
constexpr Integer Rank = 16;
/// Nor has a library more dtypes.
constexpr Integer Dtypes = 63;
/// The largest element, a complex double or a vector of four floats.
constexpr Integer ElementBytes = 16;
/// No grouped call has more groups.
constexpr Integer Groups = 1 << 30;
/// A copy of so few bytes is of one element, which has no layout.
constexpr Integer ScalarBytes = 8;
/// CUDA's limits on a block, and on its extents and a grid's along x, y and z.
constexpr Integer Threads = 1024;
constexpr Integer BlockExtents[] = {1024, 1024, 64};
constexpr Integer GridExtents[] = {INT32_MAX, 65535, 65535};
/// Padded rows are a multiple of the first, and padded to at most the second.
constexpr Integer PitchAlignment = 16, LargestPitchAlignment = 512;

// The rules in general.

/// A value whose range is no wider is a flag or a small enumeration, not a
/// size.
constexpr Integer FlagRange = 3;
/// A longer list of notes under one warning is not read, nor is its fix.
constexpr size_t GatheredFindings = 24;
/// A field or global with more writers can hold anything.
constexpr size_t Writers = 6;

// The BLAS rules.

/// With more different sizes than m, n and k, it is the caller who keeps some
/// of them equal.
constexpr size_t OwnSizes = 3;
/// The sizes that are tried in place of a call's, in all combinations.
constexpr size_t CandidateSizes = 7;
/// The sizes of a call that are replaced together: m, n and k. Each one more
/// multiplies the combinations.
constexpr size_t ReplacedSizes = 3;
/// With fewer buffers of known size, many choices of sizes fill them.
constexpr size_t BuffersThatFixSizes = 3;
/// The variables through which a flag is traced to a template's parameter.
constexpr unsigned VariablesToTemplate = 4;

// Objects.

/// A class with more integers or more buffers is a layer or a solver, and may
/// use one buffer in several shapes. A matrix may have a copy on the host.
constexpr size_t IntegersOfMatrix = 12, BuffersOfMatrix = 2;
/// The offsets into one object's data, and the tests of one size, that are
/// searched for a flat walk. Such a kernel is short.
constexpr size_t OffsetsOfKernel = 8;
/// The functions that are searched for a type's layout, smallest first, and the
/// nodes of each. Accessors and constructors are small.
constexpr size_t LayoutWitnesses = 24, NodesOfWitness = 600;
/// The constructors that an object is built with, and the methods that size its
/// buffers. Each costs a trace.
constexpr size_t Builders = 4, Sizers = 6;
/// With more methods in other files, a class is a framework's.
constexpr size_t UnseenMethods = 48;
/// The places that an operand may point to, which are judged one by one.
constexpr size_t BuffersOfOperand = 4;
/// A branch that takes more steps before it returns an error does work of its
/// own.
constexpr unsigned StepsOfRefusal = 60;

// The size rules.

/// A value known to stay below this is a tile's size, not a buffer's.
constexpr Integer TileSize = 4096;
/// A value scales its one extent up if a large extent makes it half as large
/// again. Rounding up to a multiple does not.
constexpr Integer LargeExtent = 1 << 20, ScaledExtent = LargeExtent * 3 / 2;
/// The uses of one product that are judged in one trace.
constexpr unsigned UsesOfProduct = 12;
/// The steps on the way to a value that are asked not to wrap themselves.
constexpr size_t EarlierSteps = 12;
/// How far rules look into quotients and choices within a term, and into the
/// history of a total. Deeper ones are too involved for a reader to check.
constexpr unsigned TermDepth = 4, TotalDepth = 8;
/// The same for the coordinates that are taken out of one index.
constexpr unsigned CoordinateDepth = 8;
/// The same when extents are counted, where each clamp of a size takes a level.
constexpr unsigned ExtentDepth = 5;
/// No tensor of several dimensions has one this long in practice.
constexpr Integer LongestDimension = 1 << 28;
/// What a size that an example leaves open may as well be.
constexpr Integer OrdinarySize = 16;
/// The uses on either side of a hazard's own that are searched for the buffers
/// that come with it, and those of them that are measured.
constexpr size_t UsesAround = 400, BuffersMeasured = 48;
/// No further buffer is measured once so many facts were read for those before.
constexpr size_t FactsForBuffers = 1500;
/// A size may be divided by so much and still be about the buffer.
constexpr Integer SmallestShare = 64;
/// The most bytes that a buffer is believed to have for each unit of a size.
constexpr Integer LargestShare = 1024;
/// The earlier sizes of which a hazard is asked whether one wraps first.
constexpr size_t EarlierSizes = 8;
/// A grid-stride loop with a smaller step wraps only within that step of its
/// type's limit, where its bound is about to wrap too.
constexpr Integer LargeGridStride = 1 << 30;
/// The threads in a warning's example: of a flat block, and along each side of
/// another.
constexpr Integer ExampleThreads = 256, ExampleThreadsPerSide = 16;

// The view rules.

/// Each assumed dimension adds two symbols to a question.
constexpr int64_t AssumedRank = 8;

// The fixes.

/// The getters within getters that a guard may evaluate a second time.
constexpr unsigned NestedGetters = 3;
/// A widening that retypes more declarations is no longer one to review.
constexpr size_t WidenedDeclarations = 64;
/// Nor is one of a variable with more stores, or a parameter with more callers.
constexpr size_t WidenedStores = 128;
/// Up to so many products are widened one by one, each in the type that suits
/// it best. More are first tried together, since each trial costs the whole
/// plan.
constexpr size_t ProductsWidenedSingly = 32;
/// A value that comes through a longer chain of variables may be negative.
constexpr unsigned VariablesToSign = 32;
/// A shift or a mask of more bits than this works on the top of the word.
constexpr Integer LowBits = 16;
/// Sizes above this are round numbers, and the multiplier of a hash is odd.
constexpr Integer HashFactor = 1 << 16;
/// The same for a value that is not used as a size, and the variables through
/// which such a factor is looked for.
constexpr Integer HashFactorOutsideSizes = 4096;
constexpr unsigned VariablesToHash = 3;
/// The depth and the steps of a kernel's value that a bound is worked out from.
/// Its history is walked as a tree, although steps may be shared.
constexpr unsigned LaunchBoundDepth = 64, LaunchBoundSteps = 2000;

/// The order of a tensor's dimensions is looked for through so many views and
/// copies. Each elementwise operation can double the search.
constexpr unsigned ViewsForOrder = 10;

} // namespace cuda_tidy::threshold

#endif
