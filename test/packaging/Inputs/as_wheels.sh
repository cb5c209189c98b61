#!/usr/bin/env bash
# as_wheels.sh TOOLKIT SITE_PACKAGES 12|13
#
# Lays a toolkit's headers out as NVIDIA's wheels of that version do, by the table in NVIDIA's
# cuda-pathfinder. The wheels themselves are not used.
set -euo pipefail
headers=$(realpath "$1/include") nvidia=$2/nvidia
rm -rf "$nvidia"
if [[ $3 == 13 ]]; then
  mkdir -p "$nvidia/cu13"
  cp -rs "$headers" "$nvidia/cu13/include"
  exit
fi
mkdir -p "$nvidia"/{cuda_runtime,cuda_nvcc/include,cublas/include}
cp -rs "$headers" "$nvidia/cuda_runtime/include"
mv "$nvidia"/cuda_runtime/include/crt "$nvidia/cuda_nvcc/include"
mv "$nvidia"/cuda_runtime/include/cublas* "$nvidia/cublas/include"
