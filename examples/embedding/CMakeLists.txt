cmake_minimum_required(VERSION 3.25)
project(embedding LANGUAGES CXX)

set(VUSIM_GIT_URL "" CACHE STRING "Fetch vusim from this repository, in place of an installed copy")
set(VUSIM_GIT_TAG main CACHE STRING "The commit, tag or branch to fetch")

if(VUSIM_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(vusim GIT_REPOSITORY ${VUSIM_GIT_URL} GIT_TAG ${VUSIM_GIT_TAG})
  FetchContent_MakeAvailable(vusim)
else()
  find_package(vusim 0.1 REQUIRED)
endif()

add_executable(embedding embedding.cpp)
target_link_libraries(embedding PRIVATE vusim::model)
