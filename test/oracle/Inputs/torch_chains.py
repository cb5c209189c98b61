"""Compares what we know of a tensor after a chain of operations with what libtorch makes.

usage: torch_chains.py CUDA_TIDY CLANG TORCH CONTRACTS FOLDER CHAINS
"""

import json
import random
import re
import subprocess
import sys
from collections import Counter
from itertools import product
from pathlib import Path

import yaml
from libtorch import layout, run_with_libtorch, schemas

# In each operation, $ is the operand, D a dimension, N a small number and P a position.
OPERATIONS = """
$.transpose(D, D); $.swapaxes(D, D); $.t(); $.mT(); $.mH(); $.matrix_H(); $.adjoint(); $.numpy_T()
$.permute({D, D}); $.permute({2, 0, 1}); $.permute({1, 2, 0}); $.permute({0, 2, 3, 1})
$.permute({0, 3, 1, 2}); $.movedim(D, D); $.moveaxis({0, 1}, {-1, 0})
$.narrow(D, 0, N); $.narrow(D, 1, N); $.slice(D, P, P); $.slice(D, P); $.slice(D, 0, P, N)
$.select(D, 0); $[0]; $.unsqueeze(D); $.squeeze(); $.squeeze(D); $.squeeze({0, -1})
$.chunk(N, D).at(0); $.chunk(N, D).at(1); $.split(N, D).at(1); $.split({1, 2}, D).at(1)
$.unbind(D).at(0); $.split_with_sizes({2, 2}, D).at(0); $.tensor_split(N, D).at(1)
$.tensor_split({1, 3}, D).at(N); $.vsplit(2).at(1); $.hsplit(2).at(1); $.dsplit(2).at(0)
$.index({Slice(), Slice(P, P)}); $.index({0, Slice(None, None, N)}); $.index({None, Slice(P)})
$.index({Ellipsis, Slice(0, N)}); $.index({"...", 0, None}); $.index({Slice(), Ellipsis, 0})
$.view({-1}); $.view({$.size(0), -1}); $.view({-1, N}); $.view({N, -1, N}); $.view_as($)
$.reshape({-1}); $.reshape({-1, $.size(-1)}); $.reshape({N, -1}); $.reshape({N, -1, N})
$.reshape_as($.clone()); $.flatten(); $.flatten(D, D); $.ravel(); $.unflatten(D, {N, -1})
$.view(at::kByte); $.view(at::kInt); $.view(at::kDouble)
at::view_as_real($); at::view_as_complex($); at::real($); at::imag($)
$.expand({N, -1, -1}); $.expand({-1, N, -1}); $.unsqueeze(0).expand({N, -1, -1, -1})
$.broadcast_to({2, 4, 4}); $.narrow(D, 0, 1).expand_as($); $.unfold(D, N, N)
$.diagonal(); $.diagonal(1, D, D); $.as_strided({2, 2}, {N, N}, 0)
($.transpose_(D, D), $); ($.t_(), $); ($.unsqueeze_(D), $); ($.squeeze_(), $); $.squeeze_(D)
(at::Tensor($).swapdims_(D, D), $); ($.detach().transpose_(D, D), $); ($.resize_({N, N}), $)
($.resize_($.sizes()), $); ($.resize_as_(at::zeros({N, 3})), $)
($.as_strided_({2, 2}, {1, 2}, 0), $); ($ += 1, $)
$.detach(); $.alias(); $.data(); $.conj(); $.contiguous(); $.clone(); $.cpu()
$.contiguous(at::MemoryFormat::ChannelsLast); $.clone(at::MemoryFormat::Contiguous)
$.to(at::kFloat); $.to(at::kDouble); $.to(at::kHalf, false, true); $.to($.options())
$.type_as(at::zeros({1}, at::kDouble)); $.to(at::kFloat, false, false, at::MemoryFormat::Contiguous)
at::empty_like($); at::zeros_like($, at::kInt); $.new_empty({N, 3})
at::empty($.sizes(), $.options()); ($ * 2); (2 * $); (-$); ($ + $); ($ > 0)
($ + at::zeros({1}, $.options()))
(at::zeros({$.size(-1)}, $.options()) * $); (at::empty($.sizes(), $.options()) + $)
($ + at::empty($.sizes(), $.options())); ($.narrow(D, 0, 1) * $); ($ - $.narrow(D, 0, 1))
(at::zeros({N, 1, 1}, at::kFloat) + $)
"""
LAYOUTS = ["$", "$.transpose(0, -1)", "$.slice(-1, 0, 4, 2)", "$.movedim(0, -1).narrow(0, 0, 2)"]
DTYPES = ["Float", "Float", "Half", "Double", "Int", "Byte", "ComplexFloat"]
# Their results are parts of sparse tensors, or have another tensor's layout. They are unknown.
WITHOUT_CONTRACT = {"coalesce", "values", "indices", "slice_inverse"} | {
    f"{axis}_indices" for axis in ("row", "col", "crow", "ccol")
}
PLAIN_TYPES = {"Tensor", "Tensor(a!)", "Scalar", "*"}
PRELUDE = "#include <ATen/ATen.h>\nusing namespace at::indexing;\n"
KERNEL = """__global__ void copy(const void *in, int64_t n, void *out) {
  for (int64_t i = 0; i < n; ++i) ((char *)out)[i] = ((const char *)in)[i];
}
"""
# It draws the chains, since only libtorch knows which operation fits a tensor.
PROGRAM = """
#include <iostream>
#include <random>
struct Quiet : c10::WarningHandler { void process(const c10::Warning &) override {} };
at::Tensor (*starts[])() = {STARTS};
at::Tensor (*operations[])(at::Tensor) = {OPERATIONS};
void show(size_t start, const std::vector<int64_t> &steps) {
  try {
    at::Tensor y = starts[start]();
    for (int64_t step : steps) y = operations[step](y);
    if (y.numel() > 0 && y.dim() <= 6)
      std::cout << '[' << start << ',' << at::IntArrayRef(steps) << ',' << y.sizes() << ','
                << y.strides() << ',' << y.element_size() << ',' << y.is_contiguous() << ','
                << (y.is_contiguous(at::MemoryFormat::ChannelsLast) ||
                    y.is_contiguous(at::MemoryFormat::ChannelsLast3d)) << "]\\n";
  } catch (const std::exception &) {}
}
int main() {
  Quiet quiet;
  c10::WarningUtils::WarningHandlerGuard guard(&quiet);
  for (int64_t each = DRAWN; each < std::ssize(operations); ++each)
    for (size_t start : {1, 3, 5}) show(start, {each});
  std::mt19937 random(19);
  for (int chain = 0; chain < CHAINS; ++chain) {
    const size_t start = random() % std::size(starts), length = 1 + random() % 5;
    at::Tensor y = starts[start]();
    std::vector<int64_t> steps;
    for (int attempt = 0; attempt < 40 && steps.size() < length; ++attempt) try {
      const int64_t step = random() % DRAWN;
      const at::Tensor next = operations[step](y.detach());
      if (next.numel() > 0) y = next, steps.push_back(step);
    } catch (const std::exception &) {}
    show(start, steps);
  }
}
"""


def expand(pattern: str) -> list[str]:
    parts = re.split(r"\{(.*?)\}", pattern)
    choices = [part.split(",") if at % 2 else [part] for at, part in enumerate(parts)]
    return ["".join(each) for each in product(*choices)]


def effects_by_name(contracts: Path) -> dict[str, str]:
    found = {}
    for file in sorted(contracts.glob("torch*.yaml")):
        for contract in yaml.safe_load(file.read_text())["functions"]:
            for pattern in contract["names"]:
                found |= dict.fromkeys(expand(pattern), contract["effect"])
    return {re.sub("^at::(Tensor::)?", "", name): effect for name, effect in found.items()}


def check_coverage(operators: set[tuple[str, str, str]], effects: dict[str, str]) -> None:
    needed = {
        name
        for name, parameters, result in operators
        if result.startswith("Tensor(a)")
        or name.endswith("_like")
        or (name.endswith("_") and parameters.startswith("Tensor(a!)"))
    }
    assert len(needed) > 200
    missing = needed - set(effects)
    assert missing == WITHOUT_CONTRACT, sorted(missing ^ WITHOUT_CONTRACT)
    print(f"{len(needed - missing)} of {len(needed)} views and in-place operators have a contract")


def plain_calls(torch: Path, operators: set[tuple[str, str, str]], effects: dict[str, str]):
    """A call of each elementwise or in-place operator that needs only tensors and scalars."""
    body = (torch / "include/ATen/core/TensorBody.h").read_text()
    methods = set(re.findall(r"// aten::(\w+)(?:\.\w+)?\((.*)\) ->", body))
    for name, parameters, _ in sorted(operators):
        types = [each.split()[0] for each in parameters.split(", ") if each and "=" not in each]
        given = ["1" if each == "Scalar" else "$" for each in types if each != "*"]
        is_plain = set(types) <= PLAIN_TYPES and "Tensor(a!)" not in types[1:]
        if effects.get(name) not in ("elementwise", "in_place") or not is_plain:
            continue
        if (name, parameters) in methods:
            yield f"$.{name}({', '.join(given[1:])})"
        else:
            yield f"at::{name}({', '.join(given)})"


def drawn_operations(rng: random.Random) -> list[str]:
    choices = {"D": range(-3, 4), "N": (1, 2, 2, 3), "P": (-9, -2, -1, 0, 1, 2, 3, 9)}
    return [
        re.sub(r"\b[DNP]\b", lambda letter: str(rng.choice(choices[letter[0]])), each)
        for each in re.split(r"; |\n", OPERATIONS.strip())
        for _ in range(5)
    ]


def drawn_starts(rng: random.Random) -> list[str]:
    fixed = [(kind, "{4, 5, 6}", way) for kind in ("Float", "Int") for way in LAYOUTS]
    drawn = [
        (rng.choice(DTYPES), str([rng.choice((1, 2, 3, 4, 4, 6)) for _ in range(rank)]), way)
        for rank in (1, 2, 2, 3, 3, 3, 4, 4, 5) * 2
        for way in LAYOUTS[:3]
    ]
    return [
        way.replace("$", f"at::ones({{{sizes[1:-1]}}}, at::k{kind})")
        for kind, sizes, way in fixed + drawn
    ]


def chain_text(start: str, steps: list[str]) -> str:
    texts = [start] + [each.replace("$", f"t{at}") for at, each in enumerate(steps)]
    names = [f"t{at}" for at in range(len(steps))] + ["y"]
    return " ".join(f"at::Tensor {name} = {text};" for name, text in zip(names, texts, strict=True))


def our_answers(cuda_tidy: str, source: Path, chains: list[str]) -> tuple[list[str], list[str]]:
    """For each chain, the verdict on the use of its result, and the line of the trace."""
    head = PRELUDE + KERNEL
    # The dense output makes the order of the elements matter.
    source.write_text(
        head
        + "".join(
            f"at::Tensor use{at}() {{ {each} at::Tensor out = at::empty(y.sizes()); "
            "copy<<<1, 1>>>(\ny.data_ptr(),\ny.numel(), out.data_ptr()); return y; }\n"
            for at, each in enumerate(chains)
        )
    )

    def run(*options: str) -> str:
        done = subprocess.run([cuda_tidy, source, *options], capture_output=True, text=True)
        assert done.returncode in (0, 1), done.stderr
        return done.stdout

    report = json.loads(run("--checks=-*,cuda-view-*", "--coverage", "--format=json"))
    verdicts = {site["line"]: site["verdict"] for site in report["sites"]}
    traces = dict(
        re.findall(r"trace of use(\d+)(.*?)(?=trace of|\Z)", run("--dump-trace", "use*"), re.S)
    )
    return (
        [verdicts[head.count("\n") + 3 * at + 2] for at in range(len(chains))],
        [
            traces[str(at)].partition("memory of y")[2].partition("), out")[0]
            for at in range(len(chains))
        ],
    )


def numbers_in(trace: str, name: str) -> list[int | None] | None:
    """None stands for one that is not a constant."""
    found = re.search(rf", {name} \[([^]]*)\]", trace)
    if not found or "(" in found[1]:
        return None
    return [int(each) if each.isdigit() else None for each in found[1].split(", ") if each]


def compare(real: list, verdict: str, trace: str) -> dict[str, bool | None]:
    """Whether each answer is right; None if we give none."""
    sizes, strides, element, contiguous, channels_last = real
    ours, steps = numbers_in(trace, "sizes"), numbers_in(trace, "strides")
    our_bytes = re.search(r"elements of (\d+)", trace)
    stepped = (
        layout(sizes, steps) if steps is not None and None not in steps and ours == sizes else None
    )
    # Where a size is lost, a warning is about the values that it may have.
    if verdict == "fails" and ours != sizes:
        verdict = "undecided"
    return {
        "sizes": None if ours is None or None in ours else ours == sizes,
        "strides": None if stepped is None else stepped == layout(sizes, strides),
        "bytes": int(our_bytes[1]) == element if our_bytes else None,
        # Whoever makes a channels-last tensor has a kernel that expects it.
        "verdict": {"proven": bool(contiguous or channels_last), "fails": not contiguous}.get(
            verdict
        ),
    }


def main() -> None:
    cuda_tidy, clang = sys.argv[1:3]
    torch, contracts, folder = map(Path, sys.argv[3:6])
    operators, effects = schemas(torch), effects_by_name(contracts)
    check_coverage(operators, effects)

    rng = random.Random(19)
    starts, drawn = drawn_starts(rng), drawn_operations(rng)
    operations = drawn + list(dict.fromkeys(plain_calls(torch, operators, effects)))
    program = PROGRAM.replace("DRAWN", str(len(drawn))).replace("CHAINS", sys.argv[6])
    program = program.replace("STARTS", ",\n".join(f"[] {{ return {each}; }}" for each in starts))
    lambdas = (f"[](at::Tensor x) -> at::Tensor {{ return {each}; }}" for each in operations)
    (folder / "chains.cpp").write_text(
        PRELUDE + program.replace("OPERATIONS", ",\n".join(lambdas).replace("$", "x"))
    )
    real = {
        chain_text(starts[start], [operations[step] for step in steps]): result
        for start, steps, *result in map(
            json.loads, run_with_libtorch(clang, torch, folder / "chains.cpp")
        )
    }

    counts, wrong = Counter(), []
    answers = our_answers(cuda_tidy, folder / "uses.cu", list(real))
    for (chain, result), verdict, trace in zip(real.items(), *answers, strict=True):
        for what, is_right in compare(result, verdict, trace).items():
            counts[what, is_right] += 1
            if is_right is False:
                wrong.append(f"{what}: {chain}\n  libtorch {result}, and we: {verdict}{trace}")
    for what in ("sizes", "strides", "bytes", "verdict"):
        print(f"{what}: {counts[what, True]} of {len(real)} right, {counts[what, None]} undecided")
    assert not wrong, f"{len(wrong)} differences:\n" + "\n".join(sorted(wrong, key=len)[:40])
    assert all(counts[what, True] > len(real) * 0.6 for what, _ in counts)
    assert min(Counter(answers[0])[each] for each in ("proven", "fails")) > len(real) / 5


main()
