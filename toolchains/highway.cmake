# Provides hwy::hwy: an installed Highway, or else a private copy from conda-forge or from source.

set(version 1.4.0)
set(SLOTBENCH_HIGHWAY_DIR "${PROJECT_BINARY_DIR}/lib/slotbench/highway" CACHE INTERNAL "")

function(slotbench_highway_from_conda conda)
  message(STATUS "Fetching Highway ${version} from conda-forge")
  set(environment "${PROJECT_BINARY_DIR}/highway-environment")
  file(REMOVE_RECURSE "${environment}")
  execute_process(
    COMMAND "${conda}" create --yes --quiet --prefix "${environment}"
            --override-channels --channel conda-forge "libhwy=${version}"
    COMMAND_ERROR_IS_FATAL ANY)
  # Only Highway is kept: beside conda's libstdc++, it would make programs load that too.
  file(GLOB libraries "${environment}/lib/libhwy*")
  file(COPY ${libraries} DESTINATION "${SLOTBENCH_HIGHWAY_DIR}/lib")
  file(COPY "${environment}/include/hwy" DESTINATION "${SLOTBENCH_HIGHWAY_DIR}/include")
  file(COPY "${environment}/lib/cmake/hwy" DESTINATION "${SLOTBENCH_HIGHWAY_DIR}/lib/cmake")
  file(REMOVE_RECURSE "${environment}")
endfunction()

function(slotbench_highway_from_source)
  message(STATUS "Building Highway ${version} from source")
  set(source "${PROJECT_BINARY_DIR}/highway-source")
  file(REMOVE_RECURSE "${source}")
  execute_process(
    COMMAND git -c advice.detachedHead=false clone --quiet --depth 1 --branch ${version}
            https://github.com/google/highway.git "${source}"
    RESULT_VARIABLE failure)
  if(failure)
    message(FATAL_ERROR "Highway ${version} could not be cloned from GitHub. Install it and name its "
                        "prefix in hwy_ROOT, or put micromamba on the PATH to fetch it from conda-forge.")
  endif()
  execute_process(
    COMMAND "${CMAKE_COMMAND}" -S "${source}" -B "${source}/out"
            -G "${CMAKE_GENERATOR}" -DCMAKE_BUILD_TYPE=Release
            "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}"
            "-DCMAKE_TOOLCHAIN_FILE=${CMAKE_TOOLCHAIN_FILE}"
            "-DCMAKE_INSTALL_PREFIX=${SLOTBENCH_HIGHWAY_DIR}" -DCMAKE_INSTALL_LIBDIR=lib
            -DHWY_ENABLE_TESTS=OFF -DHWY_ENABLE_EXAMPLES=OFF
    COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND "${CMAKE_COMMAND}" --build "${source}/out" --target install
                  COMMAND_ERROR_IS_FATAL ANY)
  file(REMOVE_RECURSE "${source}")
endfunction()

if(NOT TARGET hwy::hwy)
  find_package(hwy ${version} QUIET GLOBAL CONFIG HINTS "${SLOTBENCH_HIGHWAY_DIR}")
endif()
if(NOT TARGET hwy::hwy)
  find_program(SLOTBENCH_CONDA NAMES micromamba mamba conda)
  if(SLOTBENCH_CONDA AND NOT CMAKE_CROSSCOMPILING)
    slotbench_highway_from_conda("${SLOTBENCH_CONDA}")
  else()
    slotbench_highway_from_source()
  endif()
  find_package(hwy ${version} REQUIRED GLOBAL CONFIG
               PATHS "${SLOTBENCH_HIGHWAY_DIR}" NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
endif()
