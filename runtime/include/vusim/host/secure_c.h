// The bounds-checked C functions that hosts use.
#pragma once

#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <cstring>

using errno_t = int;

#ifndef EOK
#define EOK 0
#endif

inline errno_t memset_s(void* to, std::size_t capacity, int value, std::size_t count) {
  if (to == nullptr) return EINVAL;
  std::memset(to, value, count < capacity ? count : capacity);
  return count <= capacity ? EOK : ERANGE;
}

inline errno_t memmove_s(void* to, std::size_t capacity, const void* from, std::size_t count) {
  if (to == nullptr || from == nullptr) return EINVAL;
  if (count > capacity) return ERANGE;
  std::memmove(to, from, count);
  return EOK;
}

inline errno_t memcpy_s(void* to, std::size_t capacity, const void* from, std::size_t count) {
  return memmove_s(to, capacity, from, count);
}

inline errno_t strcpy_s(char* to, std::size_t capacity, const char* from) {
  return memmove_s(to, capacity, from, std::strlen(from) + 1);
}

inline errno_t strcat_s(char* to, std::size_t capacity, const char* from) {
  if (to == nullptr) return EINVAL;
  const std::size_t used = strnlen(to, capacity);
  return strcpy_s(to + used, capacity - used, from);
}

template <class... Values>
int sprintf_s(char* to, std::size_t capacity, const char* format, Values... values) {
  const int length = std::snprintf(to, capacity, format, values...);
  return static_cast<std::size_t>(length) < capacity ? length : -1;
}

template <class... Values>
int snprintf_s(char* to, std::size_t capacity, std::size_t count, const char* format, Values... values) {
  return sprintf_s(to, count < capacity ? count + 1 : capacity, format, values...);
}
