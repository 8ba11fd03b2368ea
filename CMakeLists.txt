cmake_minimum_required(VERSION 3.18...3.31)
project(handrank LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(HANDRANK_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS native/*.cpp)
if(HANDRANK_SANITIZE)
  add_compile_options(-fsanitize=${HANDRANK_SANITIZE} -fno-sanitize-recover=all)
  add_compile_options(-O1 -g1 -fno-omit-frame-pointer)
  # A sanitizer misses an index that is past a vector's size but within its capacity.
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${HANDRANK_SANITIZE})
  set(symbols NOSTRIP)
endif()

# Without NOMINSIZE, nanobind optimises for size.
nanobind_add_module(_native NOMINSIZE NB_SUPPRESS_WARNINGS ${symbols} ${sources})
target_include_directories(_native PRIVATE native)
target_link_libraries(_native PRIVATE Threads::Threads)
if(MSVC)
  # The older lambda processor cannot take the constants that generic lambdas are handed here.
  target_compile_options(_native PRIVATE /permissive- /Zc:lambda /bigobj)
else()
  # Fused multiply-adds would round differently on Arm, and a seed must give the same answer there.
  target_compile_options(_native PRIVATE -Wall -Wextra -ffp-contract=off)
endif()

install(TARGETS _native LIBRARY DESTINATION handrank/engine)
