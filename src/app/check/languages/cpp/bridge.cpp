// The part of the bridge that is the same for every solution, and so is compiled once.
#include "ttt_bridge.h"

#include <unistd.h>

#include <new>

namespace {

constexpr int OUT_OF_MEMORY = 251, MOST_ROWS = 16;

const auto old_handler = std::set_new_handler([] { _exit(OUT_OF_MEMORY); });

// No vector has room to spare, so the sanitizer sees a read past its end. One is kept for each
// number of rows, which saves most of the time.
template <class Row>
std::vector<Row> &argument(void *rows, int count, int *widths) {
    static std::vector<Row> kept[MOST_ROWS + 1];
    auto &all = kept[count];
    if (int(all.size()) != count || int(all.capacity()) != count) all = std::vector<Row>(count);
    auto each = static_cast<typename Row::value_type **>(rows);
    for (int i = 0; i < count; i++) {
        if (int(all[i].size()) != widths[i] || int(all[i].capacity()) != widths[i]) all[i] = Row(widths[i], 0);
        for (int at = 0; at < widths[i]; at++) all[i][at] = each[i][at];
    }
    return all;
}

}  // namespace

std::vector<std::vector<int>> &ttt::numbers(void *rows, int count, int *widths) {
    return argument<std::vector<int>>(rows, count, widths);
}

std::vector<std::string> &ttt::texts(void *rows, int count, int *widths) {
    return argument<std::string>(rows, count, widths);
}

void ttt::text(const std::string &result) {
    const char *piece = result.c_str(), *end = piece + result.size();
    // A zero byte is spelled out.
    for (ttt_text(piece); (piece += std::char_traits<char>::length(piece)) < end; ttt_text(++piece)) ttt_text("\\0");
}
