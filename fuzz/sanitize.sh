#!/usr/bin/env bash
# Build the kernel with sanitizers, apart from the normal one, and fuzz it on both of its paths.
# Usage: fuzz/sanitize.sh address|thread [arguments of python -m fuzz]. Needs Linux and GCC.
set -euo pipefail
cd "$(dirname "$0")/.."

kind=${1:-}
case $kind in
  address) sanitizers=address,undefined runtime=libasan.so options=() ;;
  thread) sanitizers=thread runtime=libtsan.so options=(--threaded) ;;
  *) echo "usage: $0 address|thread [arguments of python -m fuzz]" >&2; exit 2 ;;
esac
shift

# An environment of its own: an editable install would shadow the module built here.
venv=$PWD/build/sanitize/venv
if [ ! "$venv/ready" -nt pyproject.toml ]; then
  "${PYTHON:-python3}" -m venv "$venv"
  "$venv/bin/python" -m pip install --quiet 'pip>=25.1'
  "$venv/bin/python" -m pip install --quiet --group build numpy rtoml pyarrow python-calamine openpyxl
  touch "$venv/ready"
fi
export PATH=$venv/bin:$PATH CXX=${CXX:-g++}

out=$PWD/build/sanitize/$kind
cmake -S . -B "$out" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Sanitize \
  -DHANDRANK_SANITIZE=$sanitizers -DPython_EXECUTABLE="$venv/bin/python" \
  -Dnanobind_DIR="$(python -m nanobind --cmake_dir)"
cmake --build "$out"
rm -rf "$out/site"
mkdir "$out/site"
cp -r src/handrank "$out/site"
rm -f "$out"/site/handrank/kernel/_native*.so
cmake --install "$out" --prefix "$out/site"

# Python is not instrumented, so the runtime is preloaded, with the C++ library whose exceptions
# it intercepts. PYTHONMALLOC puts guards around Python's own small objects too.
preload="$("$CXX" -print-file-name=$runtime) $("$CXX" -print-file-name=libstdc++.so)"
export ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1:abort_on_error=1
export UBSAN_OPTIONS=print_stacktrace=1:abort_on_error=1
export TSAN_OPTIONS=halt_on_error=1:abort_on_error=1
export PYTHONPATH=$out/site PYTHONMALLOC=malloc OPENBLAS_NUM_THREADS=1
LD_PRELOAD=$preload python -m fuzz "${options[@]}" "$@"
HANDRANK_PORTABLE=1 LD_PRELOAD=$preload python -m fuzz "${options[@]}" "$@"
