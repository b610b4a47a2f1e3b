// What joins a C++ solution to C's driver. It comes before the solution, clear of its macros.
#ifndef TTT_BRIDGE
#define TTT_BRIDGE
#include <string>
#include <type_traits>
#include <vector>

extern "C" {
bool ttt_ready();
void ttt_text(const char *result), ttt_integer(long result), ttt_boolean(bool result);
}

namespace ttt {

std::vector<std::vector<int>> &numbers(void *rows, int count, int *widths);
std::vector<std::string> &texts(void *rows, int count, int *widths);

void text(const std::string &result);
inline void text(std::string_view result) { text(std::string(result)); }
inline void text(const char *result) { ttt_text(result); }
inline void integer(long result) { ttt_integer(result); }
inline void boolean(bool result) { ttt_boolean(result); }

// A class whose destructor is private is never freed.
template <class Class> void destroy(Class *object) {
    if constexpr (std::is_destructible<Class>::value) delete object;
}

}  // namespace ttt
#endif
