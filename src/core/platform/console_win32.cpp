#include <array>

#include "core/platform/console.hpp"
#include "core/platform/streams.hpp"
#include "core/platform/win32.hpp"

namespace cudaenv {
namespace {

HANDLE handle_of(Stream stream) {
    constexpr std::array<DWORD, 3> numbers = {STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
    return ::GetStdHandle(numbers.at(static_cast<std::size_t>(stream)));
}

UINT batch_code_page() {
    if (const auto page = ::GetConsoleOutputCP()) return page;
    // Not GetOEMCP, which the manifest makes UTF-8 for this program alone.
    DWORD page = 0;
    ::GetLocaleInfoW(LOCALE_SYSTEM_DEFAULT, LOCALE_IDEFAULTCODEPAGE | LOCALE_RETURN_NUMBER,
                     reinterpret_cast<wchar_t*>(&page), sizeof page / sizeof(wchar_t));
    return page;
}

}  // namespace

bool is_terminal(Stream stream) {
    DWORD mode = 0;
    if (::GetConsoleMode(handle_of(stream), &mode) == 0) return false;
    // Whoever asks is about to write escape sequences, which a console follows only when told to.
    return stream == Stream::input ||
           ::SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

bool write_to(Stream stream, std::string_view text) {
    auto* const handle = handle_of(stream);
    DWORD done = 0;
    if (text.empty()) return true;
    if (::GetConsoleMode(handle, &done) == 0)
        return ::WriteFile(handle, text.data(), static_cast<DWORD>(text.size()), &done, nullptr) != 0;
    const auto wide = widen(text.data(), text.size());
    return ::WriteConsoleW(handle, wide.data(), static_cast<DWORD>(wide.size()), &done, nullptr) != 0;
}

void read_input(const std::function<bool(std::string_view)>& consume) {
    std::string piece(piece_size, '\0');
    DWORD size = 0;
    while (::ReadFile(handle_of(Stream::input), piece.data(), DWORD{piece_size}, &size, nullptr) != 0) {
        if (size == 0 || !consume({piece.data(), size})) return;
    }
    // This is how a pipe ends.
    if (::GetLastError() != ERROR_BROKEN_PIPE) throw Error("cannot read standard input");
}

std::string in_console_code_page(const std::string& text) {
    const auto page = batch_code_page();
    if (page == CP_UTF8 || text.empty()) return text;
    const auto wide = widen(text);
    std::string bytes(wide.size() * 4, '\0');
    BOOL lossy = FALSE;
    const int size =
        ::WideCharToMultiByte(page, WC_NO_BEST_FIT_CHARS, wide.data(), static_cast<int>(wide.size()),
                              bytes.data(), static_cast<int>(bytes.size()), nullptr, &lossy);
    if (size == 0 || lossy != FALSE) {
        throw Error("code page " + std::to_string(page) + " cannot represent one of the paths",
                    {"run `chcp 65001` first"});
    }
    return bytes.substr(0, static_cast<std::size_t>(size));
}

}  // namespace cudaenv
