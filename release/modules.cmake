# A module for each ABI of Python, over one build of the kernel. release/wheels.py says where things
# are, since the Python of another platform cannot be asked. nanobind's own CMake takes one Python
# only, so this follows the recipe in its nb_combined.cpp.
set(kind MODULE)
if(APPLE)
  set(kind SHARED)  # Zig cannot link a bundle, and Python loads either
endif()
foreach(abi ${ABIS})
  add_library(${abi} ${kind} ${bindings} ${NANOBIND}/src/nb_combined.cpp)
  set_target_properties(${abi} PROPERTIES PREFIX "" SUFFIX ".module")
  target_include_directories(${abi} SYSTEM PRIVATE
    ${${abi}_HEADERS} ${NANOBIND}/include ${NANOBIND}/ext/robin_map/include)
  target_compile_definitions(${abi} PRIVATE NB_COMPACT_ASSERTIONS ${${abi}_DEFINITIONS})
  # nanobind uses cstdio, and under the stable ABI nothing includes it.
  target_compile_options(${abi} PRIVATE -fno-strict-aliasing -include cstdio)
  # The stable ABI calls Python for each card of a list, so a jump saved on each call tells.
  target_compile_options(${abi} PRIVATE $<$<PLATFORM_ID:Linux>:-fno-plt>)
  target_link_libraries(${abi} PRIVATE ${${abi}_LIBRARY})
  target_link_options(${abi} PRIVATE -s $<$<PLATFORM_ID:Darwin>:LINKER:-undefined,dynamic_lookup>)
endforeach()
set_source_files_properties(${NANOBIND}/src/nb_combined.cpp PROPERTIES
  COMPILE_DEFINITIONS NB_BUILD COMPILE_OPTIONS -w SKIP_UNITY_BUILD_INCLUSION ON)
set(products ${ABIS})
