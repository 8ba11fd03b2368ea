cmake_minimum_required(VERSION 3.18...3.31)
project(handrank LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(HANDRANK_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
option(CMAKE_UNITY_BUILD "Compile each folder as one file, which reads its headers only once" ON)
option(HANDRANK_CHECKS "Build the kernel's own checks in place of the Python module" OFF)
option(HANDRANK_WHEELS "Build a module for each Python, as release/wheels.py does" OFF)

find_package(Threads REQUIRED)
include(CheckCXXSourceCompiles)
include_directories(native)

if(HANDRANK_SANITIZE)
  add_compile_options(-fsanitize=${HANDRANK_SANITIZE} -fno-sanitize-recover=all)
  add_compile_options(-O1 -g1 -fno-omit-frame-pointer)
  # A sanitizer misses an index that is past a vector's size but within its capacity.
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${HANDRANK_SANITIZE})
  set(symbols NOSTRIP)
endif()

if(MSVC)
  # The older lambda processor cannot take the constants that generic lambdas are handed here.
  set(options /permissive- /Zc:lambda /bigobj /utf-8)
  set(avx2 /arch:AVX2)
else()
  # Fused multiply-adds would round differently on Arm, and a seed must give the same answer there.
  set(options -Wall -Wextra -ffp-contract=off)
  # A short loop that happens to straddle two cache lines can take half as long again.
  list(APPEND options -falign-loops=32)
  set(avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS native/*.cpp)
file(GLOB_RECURSE vector_sources CONFIGURE_DEPENDS native/*.simd.cpp)
file(GLOB bindings CONFIGURE_DEPENDS native/bindings/*.cpp)
file(GLOB checks CONFIGURE_DEPENDS native/checks/*.cpp)
list(REMOVE_ITEM sources ${bindings} ${checks})

add_library(kernel OBJECT ${sources})

set_target_properties(kernel PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source ${sources})
  get_filename_component(folder ${source} DIRECTORY)
  get_filename_component(folder ${folder} NAME)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
endforeach()
# A caller that saw this code's templates would make its own AVX2 version, out of the plain one.
set_source_files_properties(${vector_sources} PROPERTIES UNITY_GROUP vector_code)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# An archive is linked last. So where both builds hold a copy of an inline function, the linker
# keeps the one that runs on every processor.
add_library(vector_kernel STATIC ${vector_sources})
target_compile_definitions(vector_kernel PRIVATE HR_VECTOR_BUILD)
set(CMAKE_REQUIRED_INCLUDES ${PROJECT_SOURCE_DIR}/native)
check_cxx_source_compiles("#include <simd/backend.hpp>\nint main() { return HR_X86; }" HANDRANK_X86)
if(HANDRANK_X86)
  target_compile_options(vector_kernel PRIVATE ${avx2})
  if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND NOT MSVC)
    # Clang would turn choices into branches, and with random cards those are mostly guessed wrong.
    list(APPEND options "SHELL:-mllvm -x86-cmov-converter=false" -fomit-frame-pointer)
  endif()
endif()

if(HANDRANK_CHECKS)
  set(products kernel_checks)
  add_executable(kernel_checks ${checks})
elseif(HANDRANK_WHEELS)
  include(release/modules.cmake)
else()
  set(products _native)
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
  find_package(nanobind CONFIG REQUIRED)
  # Without NOMINSIZE, nanobind optimises for size.
  nanobind_add_module(_native NOMINSIZE NB_SUPPRESS_WARNINGS ${symbols} ${bindings})
  install(TARGETS _native LIBRARY DESTINATION handrank/kernel)
endif()
foreach(product ${products})
  target_link_libraries(${product} PRIVATE kernel vector_kernel Threads::Threads)
endforeach()
foreach(target kernel vector_kernel ${products})
  target_compile_options(${target} PRIVATE ${options})
endforeach()
