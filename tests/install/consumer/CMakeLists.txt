cmake_minimum_required(VERSION 3.21)
project(consumer C)

if(GIT_URL)
  include(FetchContent)
  FetchContent_Declare(doubleodd GIT_REPOSITORY "${GIT_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(doubleodd)
else()
  find_package(doubleodd 0.1 REQUIRED)
endif()

add_executable(with_shared main.c)
target_link_libraries(with_shared PRIVATE doubleodd::doubleodd)

add_executable(with_static main.c)
target_link_libraries(with_static PRIVATE doubleodd::static)

if(WITH_BUILTIN_PROVIDER)
  add_executable(with_provider builtin.c)
  target_link_libraries(with_provider PRIVATE doubleodd::provider)
endif()
