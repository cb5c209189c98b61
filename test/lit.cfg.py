"""Tells lit where the tests are, and what their RUN lines may use."""

import os
import shlex
import subprocess
from pathlib import Path

import lit.formats

source, build, llvm = Path(config.source_dir), Path(config.build_dir), Path(config.llvm_bin_dir)
command = build / "bin/cuda-tidy"
downloads = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "cuda-tidy"
torch = downloads / "torch"
toolkit = Path(subprocess.check_output([command, "--print-toolkit"], text=True).strip())

config.name = "cuda-tidy"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".c", ".cpp", ".cu", ".test"]
config.excludes = ["Inputs", "bench", "fuzz", "lint"]
config.test_source_root = str(source / "test")
config.test_exec_root = str(build / "test")

# The project's own style must not reach the files that tests fix.
(build / "test/.clang-format").write_text("DisableFormat: true\n")

# conda keeps FileCheck in the second folder.
programs = [llvm, llvm.parent / "libexec/llvm", os.environ["PATH"], downloads / "actionlint/bin"]
config.environment.update(
    PATH=os.pathsep.join(map(str, programs)),
    HOME=os.environ["HOME"],
    XDG_DATA_HOME=str(downloads.parent),
    # One cache for all tests: PyTorch's headers are parsed once, and not in the user's own.
    XDG_CACHE_HOME=str(build / "test/cache"),
    CUDA_TIDY_TOOLKIT=str(toolkit),
    CUDA_TIDY_TORCH=str(torch),
    PYTHONPATH=str(source / "test/bench"),
    PYTHONDONTWRITEBYTECODE="1",
)

clang_tidy = llvm / "clang-tidy"
if config.sanitizer_runtime:
    config.available_features.add("sanitized")
    # LLVM is not instrumented, so it does not undo what its inline allocators poison. Clang leaks
    # its AST on purpose. An exit code of 1 would pass for findings.
    config.environment["ASAN_OPTIONS"] = "allow_user_poisoning=0:detect_leaks=0:exitcode=99"
    config.environment["UBSAN_OPTIONS"] = "print_stacktrace=1:exitcode=99"
    clang_tidy = build / "test/preloading/clang-tidy"
    clang_tidy.parent.mkdir(exist_ok=True)
    words = ["env", f"LD_PRELOAD={config.sanitizer_runtime}", str(llvm / "clang-tidy")]
    clang_tidy.write_text(f'#!/bin/sh\nexec {shlex.join(words)} "$@"\n')
    clang_tidy.chmod(0o755)
    config.environment["PATH"] = f"{clang_tidy.parent}{os.pathsep}{config.environment['PATH']}"

# A name comes before any other that is its beginning.
config.substitutions += [
    (name, shlex.quote(str(path)))
    for name, path in [
        ("%cuda-tidy", command),
        ("%clang-tidy", clang_tidy),
        ("%clang", llvm / "clang"),
        ("%plugin", build / "lib/libCudaTidy.so"),
        ("%python", config.python),
        ("%cuda", toolkit),
        ("%torch", torch),
        ("%{exits}", source / "test/Inputs/exits.sh"),
        ("%{source}", source),
        ("%{build}", build),
        ("%{llvm}", llvm.parent),
        ("%{sarif-schema}", downloads / "sarif/schema.json"),
    ]
]

config.available_features.add(f"llvm-{config.llvm_major}")
if (llvm.parent / "conda-meta").exists():
    config.available_features.add("conda")
if (toolkit / "bin/nvcc").exists():
    config.available_features.add("nvcc")
    config.substitutions.append(("%nvcc", str(toolkit / "bin/nvcc")))
if (build / "test/fuzz/driver/DriverFuzzer").exists():
    config.available_features.add("libfuzzer")
if (build / "bin/cuda-tidy-clangd").exists():
    config.available_features.add("clangd")
