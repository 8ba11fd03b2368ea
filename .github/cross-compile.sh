#!/usr/bin/env bash
# Compile and link the kernel for 64-bit Arm Linux, on any Linux with aarch64-linux-gnu-g++.
# It takes the headers of this machine's Python, which must be 64-bit, with nanobind installed.
set -euo pipefail
cd "$(dirname "$0")/.."

python=$(command -v "${PYTHON:-python3}")
out=build/aarch64
include=$("$python" -c 'import sysconfig; print(sysconfig.get_path("include"))')
# Debian's pyconfig.h only forwards to a file for the compiler's own architecture.
shim=$PWD/$out/include
forwarded=/usr/include/$("$python" -c 'import sysconfig; print(sysconfig.get_config_var("MULTIARCH"))')
if [ -e "$forwarded/${include##*/}/pyconfig.h" ]; then
  mkdir -p "$shim/aarch64-linux-gnu/${include##*/}"
  cp "$forwarded/${include##*/}/pyconfig.h" "$shim/aarch64-linux-gnu/${include##*/}"
fi

cmake -S . -B $out --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
  -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ -DCMAKE_CXX_FLAGS="-isystem $shim" \
  -DPython_EXECUTABLE="$python" -Dnanobind_DIR="$("$python" -m nanobind --cmake_dir)"
cmake --build $out
aarch64-linux-gnu-readelf --file-header $out/_native*.so | grep AArch64
